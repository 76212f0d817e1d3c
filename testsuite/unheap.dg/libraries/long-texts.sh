# A site whose texts do not fit stops formatting them twice, and comes back to the stack when they do.
requires valgrind
cat >texts.c <<'END'
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char source[20001];

__attribute__((noipa)) size_t wrapped(const char *text)
{
    char *made;
    if (asprintf(&made, "<%s>", text) < 0)
        abort();
    size_t length = strlen(made);
    free(made);
    return length;
}

/* Of 20,000 texts, each PERIOD-th has LENGTH bytes. */
int main(int argc, char **argv)
{
    size_t length = atol(argv[1]), period = atol(argv[2]);
    memset(source, 'a', length);
    for (size_t i = 0; i < 20000; i++)
        if (wrapped(i % period ? "" : source) != (i % period ? 0 : length) + 2)
            return 1;
}
END
plain_gcc -O2 texts.c -o plain
unheap_gcc -O2 texts.c -o program
for case in '2100 1' '4000 2' '4000 2100' '20000 10100'; do
    # shellcheck disable=SC2086 # Two arguments.
    [ $((100 * $(instructions ./program $case) / $(instructions ./plain $case))) -le 115 ]
done
[ "$(allocations ./program 4000 20000)" -lt 5000 ]
