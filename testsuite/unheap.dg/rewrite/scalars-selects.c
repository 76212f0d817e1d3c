/* A replacement that depends on the data, and on whether there is an object yet, takes no branch. */
#include "support/probe.h"

struct match { unsigned score, position; };
long replacements;

#define BEST(function, score_of, on_replacement)                                                             \
    CASE long function(const unsigned *scores, unsigned count, unsigned divisor)                             \
    {                                                                                                        \
        struct match *best = NULL;                                                                           \
        for (unsigned i = 0; i < count; i++) {                                                               \
            unsigned score = scores[i];                                                                      \
            if (score > 10 && (!best || score > best->score)) {                                              \
                free(best);                                                                                  \
                if (!(best = malloc(sizeof *best)))                                                          \
                    abort();                                                                                 \
                *best = (struct match){score, score_of};                                                     \
                on_replacement;                                                                              \
            }                                                                                                \
        }                                                                                                    \
        long result = best ? best->score * 100 + best->position : -1L;                                       \
        free(best);                                                                                          \
        return result;                                                                                       \
    }

BEST(plain, i + 1, (void)0)
BEST(writes, i, replacements++)
BEST(divides, i / divisor, (void)0)
BEST(reads, scores[i + divisor], (void)0)

int main(void)
{
    static const unsigned scores[] = {3, 20, 7, 15, 40, 40, 2};
    EXPECT(plain(scores, 7, 0) == 4005, 0);
    EXPECT(plain(scores, 4, 0) == 2002, 0);
    EXPECT(plain(scores, 1, 0) == -1, 0);
    EXPECT(writes(scores, 7, 0) == 4004 && replacements == 2, 0);
    EXPECT(divides(scores, 1, 0) == -1 && divides(scores, 7, 2) == 4002, 0);
    EXPECT(reads(scores, 1, 1 << 30) == -1 && reads(scores, 7, 2) == 4002, 0);
}

/* { dg-final { no-heap-call plain } } */
/* { dg-final { scan-dump optimized { \? } plain } } */
/* { dg-final { scan-dump-not optimized { \? } writes } } */
/* { dg-final { scan-dump-not optimized { \? } divides } } */
/* { dg-final { scan-dump-not optimized { \? } reads } } */
