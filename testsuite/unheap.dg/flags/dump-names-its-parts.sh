# Each name in dump= writes its part of the dump, and no other.
cat >word.c <<'END'
#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) static char *copy(const char *text)
{
    return strdup(text);
}

int is_long(const char *text)
{
    char *word = copy(text);
    int result = word && strlen(word) > 8;
    free(word);
    return result;
}
END

declare -A marks=([graph]='^graph is_long' [ir]='^body is_long#' [plan]='^plan is_long ' [summary]='^summary is_long'
    [states]='^is_long: [0-9]+: .* is ArgEscape')

# writes PARTS FLAG...: the dump has those parts, and none of the others.
writes() {
    local part
    rm -f ./*.unheap
    unheap_gcc -O2 -c word.c "${@:2}"
    cat ./*.unheap >dump
    for part in "${!marks[@]}"; do
        if [[ ,$1, == *,$part,* ]]; then
            grep -qE "${marks[$part]}" dump
        else
            not grep -E "${marks[$part]}" dump
        fi
    done
}

for parts in ir graph summary plan plan,ir ir,graph,summary,plan; do
    writes $parts -fplugin-arg-unheap-dump=$parts
done
writes states -fplugin-arg-unheap-dump
writes states,graph,plan -fplugin-arg-unheap-dump{=graph,,=plan}

for value in plans ir,bogus 'ir,'; do
    fails_with "bad value '$value' for option 'dump'" unheap_gcc -O2 -c word.c -fplugin-arg-unheap-dump="$value"
    grep -qF "'ir', 'graph', 'summary' and 'plan'" messages
done
