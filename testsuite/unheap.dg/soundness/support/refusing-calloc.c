/* A calloc that fails on demand. unheap must not see it, or it would stand down. */
#include <stdlib.h>
#include <string.h>

int refuse;

void *calloc(size_t count, size_t size)
{
    void *block = refuse ? NULL : malloc(count * size);
    return block ? memset(block, 0, count * size) : NULL;
}
