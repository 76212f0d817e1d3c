/* Two blocks have two addresses, also when only a number is left of the first. */
/* { dg-do run } */
#include "support/outlives.h"

static NOINLINE void fill(char *block, int turn) { *block = turn; }

#define COUNT_REPEATS(name, mask)                           \
    CASE int name(int turns)                                \
    {                                                       \
        char *previous = NULL;                              \
        int repeats = 0;                                    \
        for (int turn = 0; turn < turns; turn++) {          \
            uintptr_t old = (uintptr_t)previous & (mask);   \
            char *block = malloc(16);                       \
            if (!block)                                     \
                abort();                                    \
            fill(block, turn);                              \
            repeats += ((uintptr_t)block & (mask)) == old;  \
            repeats += *block != turn;                      \
            previous = block;                               \
        }                                                   \
        return repeats;                                     \
    }

COUNT_REPEATS(as_they_are, ~(uintptr_t)0)
COUNT_REPEATS(aligned, ~(uintptr_t)7)

CASE int within_a_turn(int turns)
{
    int sum = 0;
    for (int turn = 0; turn < turns; turn++) {
        char *block = malloc(16); /* { dg-rewritten {stack} } */
        fill(block, turn);
        sum += *block + ((uintptr_t)block == (uintptr_t)kept);
        free(block);
    }
    return sum;
}

int main(void)
{
    assert(as_they_are(5) == 0 && aligned(5) == 0 && within_a_turn(4) == 6);
}
