/* A pointer that is merged at the top of the block that escapes must already name the moved block. */
#include "../rewrite/support/probe.h"

struct pair { long a, b; };
static long other;

static NOINLINE long *step(long *from, int by)
{
    return from + by;
}

CASE int work(int keep, int inside, int by)
{
    struct pair *pair = malloc(sizeof *pair); /* { dg-rewritten {only where it escapes} } */
    if (!pair)
        abort();
    *pair = (struct pair){1, 2};
    if (!keep) {
        free(pair);
        return 1;
    }
    long *either = &other;
    if (inside) {
        /* This keeps the branch, and is no side effect that the move would have to precede. */
        pair->a = by;
        either = &pair->b;
    }
    published = pair;
    *step(either, by) = 42;
    return ((struct pair *)published)->b == (inside ? 42 : 2);
}

int main(void)
{
    EXPECT_BETWEEN(work(0, 0, 0), 0, 1);
    EXPECT(work(1, 0, 0), 1);
    EXPECT(work(1, 1, 0), 1);
}
