/* The best candidate so far, or NULL while there is none. */
#include "scenario.h"
typedef struct {
    unsigned score, position;
} match;
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    match best = {0, 0};
    for (unsigned i = 0; i < 6; i++) {
        unsigned score = (seed >> 8 * i) & 255;
        if (score > 100 && score > best.score)
            best = (match){score, i};
    }
    return best.score ? best.score * 8 + best.position : 1;
#else
    match *best = NULL;
    for (unsigned i = 0; i < 6; i++) {
        unsigned score = (seed >> 8 * i) & 255;
        if (score > 100 && (!best || score > best->score)) {
            free(best);
            best = malloc(sizeof *best);
            if (!best)
                out_of_memory();
            *best = (match){score, i};
        }
    }
    uint64_t result = best ? best->score * 8 + best->position : 1;
    free(best);
    return result;
#endif
}

/* { dg-final { no-heap-call } } */
/* { dg-final { no-stack-slot } } */
