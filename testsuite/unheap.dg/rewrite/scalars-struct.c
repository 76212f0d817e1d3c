/* A struct that only its own frame touches, at constant offsets, becomes scalars. */
#include "support/probe.h"

struct stats { long sum; int count; };

CASE long average(const int *values, int count)
{
    struct stats *s = malloc(sizeof *s); /* { dg-optimized {'struct stats' (16 bytes) is NoEscape: replaced by 2 scalars} } */
    if (!s)
        return -1;
    s->sum = 0;
    s->count = 0;
    for (int i = 0; i < count; i++)
        if (values[i] > 0) {
            s->sum += values[i];
            s->count++;
        }
    long result = s->count ? s->sum / s->count : 0;
    free(s);
    return result;
}

CASE long never_freed(int count)
{
    struct stats *s = calloc(1, sizeof *s); /* { dg-optimized {replaced by 2 scalars} } */
    if (!s)
        abort();
    while (s->count < count)
        s->sum += ++s->count;
    return s->sum;
}

CASE long goto_ladder(int count)
{
    long result = -1;
    struct stats *odd = calloc(1, sizeof *odd); /* { dg-optimized {replaced by ... scalar} } */
    if (!odd)
        goto out;
    if (count < 0)
        goto free_odd;
    struct stats *even = calloc(1, sizeof *even); /* { dg-optimized {replaced by ... scalar} } */
    if (!even)
        goto free_odd;
    for (int i = 0; i < count; i++) {
        odd->sum += i & 1 ? i : 0;
        even->sum += i & 1 ? 0 : i;
        if (odd->sum > 1000)
            goto free_both;
    }
    result = odd->sum * 100 + even->sum;
free_both:
    free(even);
free_odd:
    free(odd);
out:
    return result;
}

CASE long stored_in_global(int count)
{
    struct stats *s = calloc(1, sizeof *s); /* { dg-missed {stays on the heap} } */
    if (!s)
        abort();
    published = s;
    while (s->count < count)
        s->sum += ++s->count;
    return s->sum;
}

int main(void)
{
    static const int values[] = {4, -1, 8, 0, 12};
    EXPECT(average(values, 5) == 8, 0);
    EXPECT(average(values, 0) == 0, 0);
    EXPECT(never_freed(4) == 10, 0);
    EXPECT(goto_ladder(5) == 406, 0);
    EXPECT(goto_ladder(-1) == -1, 0);
    EXPECT(goto_ladder(500) == -1, 0);
    EXPECT(stored_in_global(4) == 10 && ((struct stats *)published)->count == 4, 1);
}

/* { dg-final { no-heap-call average } } */
/* { dg-final { no-stack-slot average } } */
/* { dg-final { no-heap-call goto_ladder } } */
/* { dg-final { no-stack-slot goto_ladder } } */
