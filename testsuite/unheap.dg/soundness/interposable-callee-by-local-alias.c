/* A function that others may replace is still known through a local alias, as GCC makes for a recursion. */
/* { dg-do run } */
/* { dg-options "-O2 -fPIC -fno-lto" } */
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))

NOINLINE long consume(int depth, long *given)
{
    long result = 0;
    if (depth) {
        long *inner = calloc(1, sizeof *inner);
        if (!inner)
            abort();
        *inner = depth;
        result = consume(depth - 1, inner);
    }
    result = result * 10 + *given;
    free(given);
    return result;
}

static long consume_here(int, long *) __attribute__((alias("consume")));

int main(void)
{
    long *first = calloc(1, sizeof *first); /* { dg-rewritten {stack buffer} } */
    return !first || consume_here(3, first) != 1230;
}

/* Only the block of main goes: the recursion calls the name that others may replace. */
/* { dg-final { heap-allocations 3 } } */
