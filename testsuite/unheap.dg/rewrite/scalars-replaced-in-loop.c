/* Each iteration makes a new object from the last one. */
#include "support/probe.h"

struct pair { long a, b; };

CASE long fibonacci(int steps)
{
    struct pair *now = malloc(sizeof *now); /* { dg-optimized {replaced by 2 scalars} } */
    if (!now)
        abort();
    *now = (struct pair){0, 1};
    while (steps--) {
        struct pair *next = malloc(sizeof *next); /* { dg-optimized {replaced by 2 scalars} } */
        if (!next)
            abort();
        next->a = now->b;
        next->b = now->a + now->b;
        free(now);
        now = next;
    }
    long result = now->a;
    free(now);
    return result;
}

/* Both names may reach one object when it is written, so merged scalars would be wrong. */
CASE long best_and_latest(const int *values, int count)
{
    struct pair *best = NULL;
    for (int i = 0; i < count; i++) {
        struct pair *latest = malloc(sizeof *latest); /* { dg-optimized {stack} } */
        if (!latest)
            abort();
        *latest = (struct pair){values[i], 0};
        if (!best || latest->a > best->a) {
            free(best);
            best = latest;
        }
        latest->b += 100;
        best->b++;
        if (latest != best)
            free(latest);
    }
    long result = best->a * 1000 + best->b;
    free(best);
    return result;
}

int main(void)
{
    static const int values[] = {1, 9, 3, 4};
    EXPECT(fibonacci(0) == 0, 0);
    EXPECT(fibonacci(50) == 12586269025, 0);
    EXPECT(best_and_latest(values, 4) == 9103, 0);
}

/* { dg-final { no-heap-call fibonacci } } */
/* { dg-final { no-stack-slot fibonacci } } */
