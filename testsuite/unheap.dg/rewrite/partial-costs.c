/* A move copies the block. A small one waits on a guess; a large one needs a hint, and none waits if it nearly
   always escapes. */
#include "support/probe.h"

#define WORK(name, size, escapes)       \
    CASE int name(int key)              \
    {                                   \
        char *block = calloc(size, 1);  \
        if (!block)                     \
            abort();                    \
        block[key] = 1;                 \
        if (escapes) {                  \
            published = block;          \
            return 1;                   \
        }                               \
        int good = block[0];            \
        free(block);                    \
        return good;                    \
    }

WORK(small_on_a_guess, 64, key & 1) /* { dg-rewritten {only where it escapes} } */
WORK(small_but_likely, 64, __builtin_expect_with_probability(key, 1, 0.99)) /* { dg-refused {global 'published'} } */
WORK(large_on_a_guess, 256, key & 1) /* { dg-refused {global 'published'} } */
WORK(large_on_a_hint, 256, __builtin_expect(key, 0)) /* { dg-rewritten {only where it escapes} } */

static void check(int (*work)(int), int allocations_if_it_stays)
{
    EXPECT(work(0), allocations_if_it_stays);
    EXPECT(work(1) && ((char *)published)[1] == 1 && !((char *)published)[63], 1);
}

int main(void)
{
    check(small_on_a_guess, 0);
    check(small_but_likely, 1);
    check(large_on_a_guess, 1);
    check(large_on_a_hint, 0);
}
