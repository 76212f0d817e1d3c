/* Scalars are weighed in instructions. Where they would cost more than they save, the block gets a slot. */
#include "support/probe.h"

#define STATE(name, words) struct name { long step, rest[words]; } name##_first, name##_last

#define SWAPS(name)                                                              \
    CASE long swaps_##name(int turns)                                            \
    {                                                                            \
        struct name *now = malloc(sizeof *now), *next = malloc(sizeof *next);    \
        if (!now || !next)                                                       \
            abort();                                                             \
        *now = *next = name##_first;                                             \
        while (turns--) {                                                        \
            next->step = now->step + 1;                                          \
            struct name *swapped = now;                                          \
            now = next;                                                          \
            next = swapped;                                                      \
        }                                                                        \
        name##_last = *now;                                                      \
        free(now);                                                               \
        free(next);                                                              \
        return name##_last.step;                                                 \
    }

#define COPIES(name)                                \
    CASE long copies_##name(int key)                \
    {                                               \
        struct name *copy = malloc(sizeof *copy);   \
        if (!copy)                                  \
            abort();                                \
        *copy = name##_first;                       \
        copy->step += key;                          \
        name##_first.rest[key]++;                   \
        name##_last = *copy;                        \
        free(copy);                                 \
        return name##_last.step;                    \
    }

STATE(tiny, 1);
STATE(medium, 7);
STATE(large, 60);

SWAPS(tiny) /* { dg-rewritten {replaced by} } */
SWAPS(medium) /* { dg-rewritten {moved to the stack} } */
COPIES(medium) /* { dg-rewritten {replaced by} } */
COPIES(large) /* { dg-rewritten {moved to the stack} } */

int main(void)
{
    EXPECT(swaps_tiny(5) == 5, 0);
    EXPECT(swaps_medium(5) == 5, 0);
    EXPECT(copies_medium(3) == 3, 0);
    EXPECT(copies_large(3) == 3, 0);
}
