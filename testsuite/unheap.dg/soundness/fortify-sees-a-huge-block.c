/* A block that waits for its escape may be on the heap from the start, and of any size. */
/* { dg-do run } */
/* { dg-additional-options "-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -w" } */
#include <stdlib.h>
#include <string.h>

char *volatile kept;

static __attribute__((noipa)) int work(size_t size, size_t at, size_t length, int keeps)
{
    char *block = calloc(size, 1); /* { dg-rewritten {only where it escapes} } */
    if (!block)
        exit(0);
    if (__builtin_expect(keeps, 0)) {
        kept = block;
        memset(block + at, 1, length);
        return block[at];
    }
    int result = block[at];
    free(block);
    return result;
}

int main(void)
{
    size_t size = ((size_t)1 << 31) + 4096;
    return work(size, size - 16, 8, 1) != 1;
}
