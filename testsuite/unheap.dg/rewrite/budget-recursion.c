/* A recursive function takes stack while the budget lasts, and the heap below that. */
#include "support/probe.h"

CASE int constant_size(int depth)
{
    char *bytes = malloc(512); /* { dg-optimized {stack} } */
    if (!bytes)
        abort();
    fill(bytes, 512, depth);
    int good = depth ? constant_size(depth - 1) : 0;
    good += holds(bytes, 512, depth);
    free(bytes);
    return good;
}

CASE int run_time_size(int depth, size_t size, int (*again)(int, size_t))
{
    char *bytes = malloc(size); /* { dg-optimized {stack} } */
    if (!bytes)
        abort();
    fill(bytes, size, depth);
    int good = depth ? again(depth - 1, size) : 0;
    good += holds(bytes, size, depth);
    free(bytes);
    return good;
}

static int through_pointer(int depth, size_t size)
{
    return run_time_size(depth, size, through_pointer);
}

int main(void)
{
    enum { BUDGET = 32768, DEEP = 30000 };
    EXPECT(constant_size(3) == 4, 0);
    EXPECT_BETWEEN(constant_size(DEEP - 1) == DEEP, DEEP - BUDGET / 512, DEEP - 4);
    EXPECT(constant_size(3) == 4, 0);
    EXPECT(through_pointer(3, 1000) == 4, 0);
    EXPECT_BETWEEN(through_pointer(DEEP - 1, 1000) == DEEP, DEEP - BUDGET / 1000, DEEP - 4);
    EXPECT(through_pointer(3, 1000) == 4, 0);
}
