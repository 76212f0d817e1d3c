/* What GCC knew of a function, that it is pure or returns fresh memory, may not hold of its clone. */
#include "../rewrite/support/probe.h"

static NOINLINE __attribute__((malloc, alloc_size(1), returns_nonnull)) void *fresh(size_t size)
{
    void *block = malloc(size);
    if (!block)
        abort();
    return block;
}

static NOINLINE __attribute__((nonnull(1), access(read_only, 1, 2))) void dispose(const char *block, size_t size)
{
    CHECK(block[size - 1] != 0);
    free((void *)block);
}

CASE int reuse(size_t size, int rounds)
{
    int sum = 0;
    char *old = memset(fresh(size), 1, size); /* { dg-rewritten {stack buffer} } */
    while (rounds--) {
        char *new = fresh(size); /* { dg-rewritten {stack buffer} } */
        memset(new, old[size - 1] + 1, size);
        sum += old[0] + new[0];
        dispose(old, size);
        old = new;
    }
    dispose(old, size);
    return sum;
}

int main(void)
{
    CHECK(reuse(5, 10) == 120 && reuse(1500, 10) == 120);
}
