/* Slots along one chain of calls share the budget; slots of sibling calls do not. */
/* { dg-additional-options "-fplugin-arg-unheap-stack-budget=8192" } */
#include "support/probe.h"

#define LEVEL(name, deeper)                              \
    static NOINLINE int name(unsigned seed)              \
    {                                                    \
        char *bytes = malloc(1024);                      \
        if (!bytes)                                      \
            abort();                                     \
        fill(bytes, 1024, seed);                         \
        int good = (deeper) + holds(bytes, 1024, seed);  \
        free(bytes);                                     \
        return good;                                     \
    }
#define FOUR_LEVELS(name, deeper) \
    LEVEL(name##3, deeper) LEVEL(name##2, name##3(seed + 1)) LEVEL(name##1, name##2(seed + 1)) LEVEL(name, name##1(seed + 1))

FOUR_LEVELS(low, 0)
FOUR_LEVELS(middle, low(seed + 1))
FOUR_LEVELS(high, middle(seed + 1))

#define SIBLING(name, seed_step) LEVEL(name, 0 * (seed += seed_step, fill(bytes, 1024, seed), 0))
SIBLING(a, 1) SIBLING(b, 2) SIBLING(c, 3) SIBLING(d, 4) SIBLING(e, 5)
SIBLING(f, 6) SIBLING(g, 7) SIBLING(h, 8) SIBLING(i, 9) SIBLING(j, 10)

CASE int chain(unsigned seed)
{
    return high(seed);
}

CASE int siblings(unsigned s)
{
    return a(s) + b(s) + c(s) + d(s) + e(s) + f(s) + g(s) + h(s) + i(s) + j(s);
}

int main(void)
{
    /* At most 8 of the 12 fit; a part of the budget may be set aside for checks at run time. */
    EXPECT_BETWEEN(chain(1) == 12, 4, 10);
    EXPECT(siblings(1) == 10, 0);
}
