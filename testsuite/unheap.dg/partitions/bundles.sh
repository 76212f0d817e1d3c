# An owner stays with the tables and functions that it leads to, as long as max-bundle allows.
cat >steps.c <<'END'
#include <string.h>

static size_t length(char *text) { return strlen(text); }
static size_t first(char *text) { return (size_t)*text; }

size_t (*const steps[])(char *) = {length, first};
END
cat >main.c <<'END'
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

extern size_t (*const steps[])(char *);

__attribute__((noipa)) size_t run(int step, const char *text)
{
    char *word = strdup(text);
    size_t result = steps[step](word);
    free(word);
    return result;
}

#ifdef ASSERTION
ASSERTION
#endif
__attribute__((noipa)) int twice(int number)
{
    return 2 * number;
}

int main(void)
{
    return run(0, "abc") != 3 || run(1, "abc") != 'a' || twice(0);
}
END
partitions() {
    rm -f ./*.ltrans*
    remarks_of -O2 -save-temps -fplugin-arg-unheap-thread-cache=0 "$@" steps.c main.c -o program >&2
    find . -name '*.ltrans.s' | wc -l
}
small=(--param lto-min-partition=1)

[ "$(partitions -flto=auto -flto-partition=max)" -gt 1 ]
allocates 0 ./program

[ "$(partitions -flto=auto -flto-partition=max -fplugin-arg-unheap-max-bundle=0)" -gt 3 ]
allocates 2 ./program

[ "$(partitions -flto=auto "${small[@]}" -fplugin-arg-unheap-max-bundle=0)" -gt 1 ]

# An assertion and `bisect` need the whole program.
for assertion in UNHEAP_NO_HEAP UNHEAP_STACK_FIRST; do
    [ "$(partitions -flto=auto "${small[@]}" -fplugin-arg-unheap-max-bundle=0 -DASSERTION=$assertion)" -eq 1 ]
done
[ "$(partitions -flto=auto "${small[@]}" -fplugin-arg-unheap-max-bundle=0 -fplugin-arg-unheap-bisect=9)" -eq 1 ]
allocates 0 ./program

# -flto with no value asks for no parallel link. Only the link's own flags count.
[ "$(partitions -flto "${small[@]}" -fplugin-arg-unheap-max-bundle=0)" -eq 1 ]
unheap_gcc -O2 -flto -c steps.c main.c
unheap_gcc -O2 -flto=auto -save-temps "${small[@]}" -fplugin-arg-unheap-max-bundle=0 steps.o main.o -o split
[ -f split.ltrans1.ltrans.s ]
