/* One function allocates, resizes and frees, as interpreters have. A call that only frees needs no pool. */
#include "support/probe.h"

NOINLINE void *resize(void *block, size_t size)
{
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

CASE void release(void *block)
{
    resize(block, 0);
}

CASE int scratch(size_t size)
{
    char *bytes = resize(NULL, size); /* { dg-rewritten {uses a stack buffer} } */
    memset(bytes, 1, size);
    int last = bytes[size - 1];
    resize(bytes, 0);
    return last;
}

int main(void)
{
    EXPECT((release(resize(NULL, 8)), 1), 1);
    EXPECT(scratch(100) == 1, 0);
}

/* { dg-final { scan-dump-not optimized {unheap\.take_} release } } */
