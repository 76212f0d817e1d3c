/* The address of a freed block is still recorded, which must not bring the block back. */
#include "../rewrite/support/probe.h"

static uintptr_t last_freed;

CASE long consume(long value, size_t size, int trace)
{
    long *cell = malloc(size);
    if (!cell)
        abort();
    fill(cell, size, 1);
    *cell = value;
    long result = *cell + holds(cell + 1, size - sizeof *cell, 57);
    uintptr_t address = (uintptr_t)cell;
    free(cell);
    if (__builtin_expect(trace, 0))
        last_freed = address;
    return result;
}

CASE void hand_over(long value, int failed, int use_spare, long *spare)
{
    long *cell = malloc(sizeof *cell);
    if (!cell)
        abort();
    *cell = value;
    if (__builtin_expect(failed, 1))
        free(cell);
    scribble();
    if (!failed)
        published = use_spare ? (free(cell), spare) : cell;
}

int main(void)
{
    CHECK(consume(4, 16, 0) == 5 && consume(4, 16, 1) == 5 && consume(4, 9000, 1) == 5 && last_freed);
    hand_over(1, 1, 0, NULL);
    hand_over(1, 0, 1, NULL);
    hand_over(7, 0, 0, NULL);
    CHECK(*(long *)published == 7);
    free(published);
}
