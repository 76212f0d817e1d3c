/* Two steps of half the address space, which GCC folds into its memory references, lead back to the start. */
/* { dg-do run } */
/* { dg-additional-options "-fwrapv-pointer -w" } */
#include "support/scribble.h"
#include <stdlib.h>

#define HALF ((size_t)1 << 63)

struct pair {
    int *first, *second;
};

int *kept;

static __attribute__((noinline)) void *hide(void *pair)
{
    return &((struct pair *)((char *)pair + HALF))->second;
}

static __attribute__((noinline)) void keep(void *hidden)
{
    kept = ((struct pair *)((char *)hidden + HALF))->first;
}

static __attribute__((noipa)) void make(int value)
{
    struct pair *pair = malloc(sizeof *pair); /* { dg-rewritten {stack} } */
    int *number = malloc(sizeof *number); /* { dg-refused {global 'kept'} } */
    if (!pair || !number)
        abort();
    *pair = (struct pair){NULL, number};
    *number = value;
    keep(hide(pair));
    free(pair);
}

int main(void)
{
    make(42);
    scribble();
    return *kept != 42;
}
