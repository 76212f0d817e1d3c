/* A block of constant size whose address is needed gets a slot of its own. */
#include "support/probe.h"

CASE int lent_to_callees(unsigned seed)
{
    char *a = malloc(64); /* { dg-optimized {is ArgEscape: moved to the stack} } */
    char *b = malloc(64); /* { dg-optimized {is ArgEscape: moved to the stack} } */
    if (!a || !b)
        abort();
    fill(a, 64, seed);
    fill(b, 64, seed + 1);
    int result = holds(a, 64, seed) && holds(b, 64, seed + 1) && a != b;
    free(a);
    free(b);
    return result;
}

CASE int zeroed_each_time(int steps)
{
    int total = 0;
    for (int i = 0; i < steps; i++) {
        unsigned char *cells = calloc(32, 1); /* { dg-optimized {moved to the stack} } */
        if (!cells)
            abort();
        total += cells[i % 32] + 1;
        fill(cells, 32, 1);
        free(cells);
    }
    return total;
}

CASE int over_aligned(unsigned seed)
{
    char *line = aligned_alloc(64, 128); /* { dg-optimized {moved to the stack} } */
    if (!line)
        abort();
    fill(line, 128, seed);
    int result = holds(line, 128, seed);
    free(line);
    return result;
}

CASE int realloc_of_null(unsigned seed)
{
    char *bytes = realloc(NULL, 48); /* { dg-optimized {moved to the stack} } */
    if (!bytes)
        abort();
    fill(bytes, 48, seed);
    int result = holds(bytes, 48, seed);
    free(bytes);
    return result;
}

CASE int too_large(unsigned seed)
{
    char *bytes = malloc(1 << 20); /* { dg-missed {stays on the heap} } */
    if (!bytes)
        abort();
    fill(bytes, 1 << 20, seed);
    int result = holds(bytes, 1 << 20, seed);
    free(bytes);
    return result;
}

static NOINLINE void fill_and_keep(void *block, unsigned seed)
{
    fill(block, 64, seed);
    published = block;
}

CASE void callee_keeps_it(unsigned seed)
{
    char *bytes = malloc(64); /* { dg-missed {stays on the heap} } */
    if (!bytes)
        abort();
    fill_and_keep(bytes, seed);
}

int main(void)
{
    EXPECT(lent_to_callees(1), 0);
    EXPECT(zeroed_each_time(100000) == 100000, 0);
    EXPECT(over_aligned(2), 0);
    EXPECT(realloc_of_null(3), 0);
    EXPECT(too_large(4), 1);
    EXPECT((callee_keeps_it(5), scribble(), holds(published, 64, 5)), 1);
}

/* { dg-final { no-heap-call lent_to_callees } } */
/* { dg-final { no-heap-call zeroed_each_time } } */
