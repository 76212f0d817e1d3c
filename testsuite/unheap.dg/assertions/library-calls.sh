# UNHEAP_NO_HEAP accepts a call of the C library only where that never allocates.
# shellcheck shell=bash
source=$here/support/quiet-calls.c
for flags in -U_FORTIFY_SOURCE '-D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 -flto'; do
    read -ra options <<<"-O2 -pthread $flags"
    unheap_gcc "${options[@]}" -DPROTOCOL=PTHREAD_PRIO_INHERIT "$source" -o program
    # Only starting the thread does.
    allocates "$(allocations ./program idle)" ./program
    for protocol in PTHREAD_PRIO_PROTECT 'text[0]'; do
        fails_with "'pthread_mutex_lock', which allocates for a mutex with a priority ceiling" \
            unheap_gcc "${options[@]}" -DPROTOCOL="$protocol" "$source" -o program
    done
done

# shellcheck disable=SC2016 # The dollars are printf's.
formats=('"%ls"' '"%lc"' '"%S"' '"%m"' '"%n"' '"%Id"' '"%Lf"' '"%.401f"' '"%.*g"' '"%43$d"' '"%y"' '"%d%"'
    "\"$(printf '%%1$d%.0s' {1..15})\"" format 'number ? "%d" : "%ls"')
{
    printf '#include <%s>\n' stdarg.h stdio.h unheap.h
    for i in "${!formats[@]}"; do
        echo "UNHEAP_NO_HEAP void f$i(char *to, const char *format, int number) { snprintf(to, 9, ${formats[i]}, number); }"
    done
    echo 'static void print(char *to, const char *format, ...)'
    echo '{ va_list list; va_start(list, format); vsnprintf(to, 9, format, list); va_end(list); }'
    echo 'UNHEAP_NO_HEAP void wrapped(char *to) { print(to, "%d", 1); print(to, "%m"); }'
} >formats.c
for level in 0 2; do
    fails_with "calls 'vsnprintf' with a format" unheap_gcc -O2 -w -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=$level -c formats.c
    [ "$(grep -c "^formats.c:.*calls 'snprintf' with a format" messages)" -eq ${#formats[@]} ]
done

# A description says the same of another library.
printf '%s\n' 'unheap-library 1' 'take(size) -> new' 'give(freed)' 'wake(); yields' 'visit(); calls-back' \
    'say(printf, ...); allocates-by-format' >rows.txt
cat >described.c <<'END'
#include <unheap.h>
void *take(unsigned long size), give(void *block), wake(void), visit(void), say(const char *format, ...);
UNHEAP_STACK_FIRST void work(unsigned long size)
{
    char *text = take(size);
    *text = '\0';
    say("%s", text);
    give(text);
    CALL;
}
END
described() { unheap_gcc -O2 -fplugin-arg-unheap-library=rows.txt -DCALL="$1" -c described.c; }
described 'wake()'
fails_with "calls 'visit'" described 'visit()'
fails_with "calls 'say' with a format" described 'say("%m")'
fails_with 'larger than max-slot' described 'give(take(1 << 20))'

# A call that cannot be rewritten is still a call of an allocator.
cat >odd.c <<'END'
#include <unheap.h>
void *malloc(), *volatile kept;
UNHEAP_NO_HEAP void odd(int size) { kept = ((void *(*)(int, int))malloc)(size, 0); }
END
fails_with "calls 'malloc'" unheap_gcc -O2 -w -c odd.c
