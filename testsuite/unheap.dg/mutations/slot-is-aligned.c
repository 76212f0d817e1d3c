/* A cast to an integer would keep a block on the heap, so a function that only borrows it looks at its address. */
/* { dg-do run } */
#include <stdlib.h>
#include <unheap.h>

UNHEAP_BORROWS(1) int is_aligned(void *block, size_t alignment);

static __attribute__((noipa)) int block_is_aligned(void)
{
    void *block = aligned_alloc(256, 256); /* { dg-optimized {moved to the stack} } */
    int aligned = is_aligned(block, 256);
    free(block);
    return aligned;
}

static __attribute__((noipa)) int beneath(size_t bytes)
{
    char padding[bytes];
    return block_is_aligned() && is_aligned(padding, 1);
}

int main(void)
{
    for (size_t bytes = 16; bytes <= 256; bytes += 16)
        if (!beneath(bytes))
            abort();
    return 0;
}

/* { dg-final { heap-allocations 0 } } */
