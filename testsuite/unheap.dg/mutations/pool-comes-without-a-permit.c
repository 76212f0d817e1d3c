/* A callee that gets a pool only to free into it must take its own block from the heap. */
/* { dg-do run } */
#include <stdlib.h>

static volatile size_t size = 16;
static char *volatile kept;

static __attribute__((noinline)) char *renew(char *old)
{
    char *fresh = malloc(size);
    fresh[size - 1] = old[size - 1] + 1;
    free(old);
    return fresh;
}

static __attribute__((noipa)) int uses(void)
{
    char *block = renew(calloc(size, 1));
    int byte = block[size - 1];
    free(block);
    return byte;
}

static __attribute__((noipa)) void keeps(void)
{
    kept = renew(calloc(size, 1));
}

int main(void)
{
    keeps();
    int sum = uses() + kept[size - 1];
    free(kept);
    return sum != 2;
}

/* { dg-final { heap-allocations 1 } } */
