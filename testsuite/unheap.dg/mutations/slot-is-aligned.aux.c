#include <stddef.h>
#include <stdint.h>

int is_aligned(void *block, size_t alignment)
{
    return (uintptr_t)block % alignment == 0;
}
