/* This unit replaces the allocator, as glibc permits. The functions are then
   the program's own: blocks have its header, and its counters must move. */
#include "hazard.h"

static _Alignas(16) unsigned char arena[1 << 20];
static size_t used;
static volatile int allocations, releases;

static NOIPA size_t size_of(uintptr_t block)
{
    return ((size_t *)block)[-2];
}

static NOIPA void *take(size_t n)
{
    if (n > sizeof arena || used + n + 32 > sizeof arena)
        return NULL;
    unsigned char *p = arena + used + 16;
    memcpy(p - 16, &n, sizeof n);
    used += 16 + ((n + 15) & ~(size_t)15);
    allocations++;
    return p;
}

NOINLINE void *malloc(size_t n)
{
    return take(n);
}
NOINLINE void free(void *p)
{
    if (p)
        releases++;
}

void *calloc(size_t count, size_t size)
{
    size_t n;
    return __builtin_mul_overflow(count, size, &n) ? NULL : take(n);
}

void *realloc(void *p, size_t n)
{
    void *q = take(n);
    size_t old = p ? size_of((uintptr_t)p) : 0;
    if (q && old)
        memcpy(q, p, old < n ? old : n);
    return q;
}

int main(void)
{
    int allocated = allocations, released = releases;
    char *p = malloc(40);
    fill(p, 40, 1);
    CHECK(holds(p, 40, 1));
    free(p);
    CHECK(allocations == allocated + 1 && releases == released + 1);
}
