/* The address of a freed block is still recorded, which must not bring the block back. */
#include "../rewrite/support/probe.h"

static uintptr_t last_freed;

CASE long consume(long value, int trace)
{
    enum { size = 16 };
    long *cell = malloc(size); /* { dg-refused {converted to an integer} } */
    if (!cell)
        abort();
    memset(cell, 57, size);
    *cell = value;
    long result = *cell + holds(cell + 1, 1, 57);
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

CASE long trace_before_the_free(long value, int trace)
{
    long *cell = malloc(sizeof *cell); /* { dg-rewritten {only where it escapes} } */
    if (!cell)
        abort();
    *cell = value;
    if (__builtin_expect(trace, 0))
        last_freed = (uintptr_t)cell;
    long result = *cell;
    free(cell);
    return result;
}

int main(void)
{
    CHECK(trace_before_the_free(4, 0) == 4 && trace_before_the_free(4, 1) == 4);
    last_freed = 0;
    CHECK(consume(4, 0) == 5 && consume(4, 1) == 5 && last_freed);
    hand_over(1, 1, 0, NULL);
    hand_over(1, 0, 1, NULL);
    hand_over(7, 0, 0, NULL);
    CHECK(*(long *)published == 7);
    free(published);
}
