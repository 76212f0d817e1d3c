/* Sizes that wrap when multiplied, rounded up, narrowed or read as signed are
   not small: the allocation must fail with ENOMEM. */
#include "hazard.h"

#include <errno.h>

static NOINLINE int try_malloc(size_t n)
{
    char *p = malloc(n);
    if (!p)
        return 0;
    fill(p, n, 1);
    int ok = holds(p, n, 1);
    free(p);
    return ok ? 1 : -1;
}

static NOINLINE int try_calloc(size_t count, size_t size)
{
    char *p = calloc(count, size);
    if (!p)
        return 0;
    for (size_t i = 0; i < count; i++)
        fill(p + i * size, size, 1);
    int ok = holds(p, size, 1);
    free(p);
    return ok ? 1 : -1;
}

int main(void)
{
    CHECK(try_malloc(opaque(24)) == 1 && try_calloc(opaque(3), opaque(8)) == 1);
    CHECK(try_malloc(opaque(SIZE_MAX)) == 0 && *(volatile int *)&errno == ENOMEM);
    CHECK(try_malloc(opaque(SIZE_MAX - 7)) == 0);
    CHECK(try_malloc(opaque((1ul << 62) + 8)) == 0);
    CHECK(try_calloc(opaque((1ul << 61) + 1), opaque(8)) == 0);
    CHECK(try_calloc(opaque(1ul << 32), opaque(1ul << 32)) == 0);
}
