/* A block that is scalars until it escapes moves in full, even if only inlining made its count a constant. */
/* { dg-do run } */
/* { dg-additional-options "-fno-early-inlining" } */
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

static long *volatile kept;

static long work(int count, long value, int keep)
{
    long *pair = calloc(count, sizeof *pair); /* { dg-rewritten {only where it escapes} } */
    if (!pair)
        abort();
    pair[0] = value;
    pair[1] = value + 1;
    if (__builtin_expect(keep, 0)) {
        kept = pair;
        return 0;
    }
    long sum = pair[0] + pair[1];
    free(pair);
    return sum;
}

__attribute__((noipa)) long run(long value, int keep)
{
    return work(2, value, keep);
}

int main(void)
{
    if (run(5, 0) != 11 || run(7, 1) != 0 || kept[0] != 7 || kept[1] != 8)
        abort();
    return 0;
}
