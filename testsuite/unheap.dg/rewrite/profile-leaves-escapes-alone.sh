# The profile overrules a guess that an object seldom escapes.
# shellcheck shell=bash source=/dev/null
. "$here/support/rows.sh"

cat >rows.c <<'END'
#include <stdlib.h>
long *volatile last;
__attribute__((noipa)) void note(long value, int keep)
{
    long *cell = malloc(sizeof *cell);
    if (!cell)
        abort();
    *cell = value;
    if (__builtin_expect(keep, 0))
        last = cell;
    else
        free(cell);
}
int main(int argc, char **argv)
{
    for (int i = 0; i < 100; i++)
        note(i, i < atoi(argv[argc - 1]));
}
END
train 1
tune
grep -q 'only where it escapes' messages
train 100
tune
grep -q 'stays on the heap' messages
