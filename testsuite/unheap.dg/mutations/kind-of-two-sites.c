/* A kind of block needs the bytes of all its sites, and surely fits only if each of them is bounded. */
#include <stdlib.h>
#include <unheap.h>

static __attribute__((noinline)) void make_two(char **two, int first)
{
    two[first] = calloc(200, 1);
    two[1 - first] = calloc(200, 1);
}

static __attribute__((noinline)) char *make_any(size_t size)
{
    return calloc(size, 1);
}

int both(int first)
{
    char *two[2];
    make_two(two, first); /* { dg-rewritten {stack buffer of 416 bytes} } */
    int result = *two[0] + *two[1];
    free(two[0]);
    free(two[1]);
    return result;
}

UNHEAP_NO_HEAP int any(size_t size) /* { dg-error {may allocate on the heap} } */
{
    char *block = make_any(size);
    int result = block[1];
    free(block);
    return result;
}
