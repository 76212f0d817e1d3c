/* A bump allocator, whose blocks are only 8-byte aligned. It aborts on a block that is not its own. */
#include <stdlib.h>
#include <string.h>

static size_t arena[1 << 20], used;

__attribute__((noipa)) static void *take(size_t size)
{
    arena[used] = size;
    void *block = &arena[used + 1];
    used += 1 + (size + 7) / 8;
    return block;
}

__attribute__((noipa)) static size_t size_of(size_t *block)
{
    if (block < arena || block > arena + used)
        abort();
    return block[-1];
}

void *malloc(size_t size) { return take(size); }
void *calloc(size_t count, size_t size) { return take(count * size); }
void free(void *block) { if (block) size_of(block); }

void *realloc(void *block, size_t size)
{
    size_t old = block ? size_of(block) : 0;
    return old ? memcpy(take(size), block, old < size ? old : size) : take(size);
}
