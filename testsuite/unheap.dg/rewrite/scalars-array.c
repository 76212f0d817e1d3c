/* An array becomes scalars only if every index is constant. */
#include "support/probe.h"

CASE long fibonacci(int steps)
{
    long *last = malloc(3 * sizeof *last); /* { dg-optimized {is NoEscape: replaced by 3 scalars} } */
    if (!last)
        abort();
    last[0] = 0;
    last[1] = last[2] = 1;
    while (steps--) {
        last[0] = last[1];
        last[1] = last[2];
        last[2] = last[0] + last[1];
    }
    long result = last[0];
    free(last);
    return result;
}

CASE int commonest_digit(const char *digits)
{
    int *seen = calloc(10, sizeof *seen); /* { dg-optimized {is NoEscape: moved to the stack} } */
    if (!seen)
        abort();
    int best = 0;
    for (; *digits; digits++)
        if (++seen[*digits - '0'] > seen[best])
            best = *digits - '0';
    free(seen);
    return best;
}

CASE int walked_by_pointer(int count)
{
    int *cells = calloc(8, sizeof *cells); /* { dg-optimized {moved to the stack} } */
    if (!cells)
        abort();
    for (int *at = cells; at < cells + count; at++)
        *at = 5;
    int result = cells[0] + cells[2] + cells[7];
    free(cells);
    return result;
}

int main(void)
{
    EXPECT(fibonacci(10) == 55, 0);
    EXPECT(commonest_digit("3141592655") == 5, 0);
    EXPECT(walked_by_pointer(3) == 10, 0);
    EXPECT(walked_by_pointer(8) == 15, 0);
}

/* { dg-final { no-heap-call } } */
/* { dg-final { no-stack-slot fibonacci } } */
