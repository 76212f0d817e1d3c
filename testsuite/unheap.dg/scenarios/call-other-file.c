/* An opaque type whose functions are all in another file. */
/* { dg-additional-options "-flto" } */
#include "scenario.h"
#include "stats.h"
#ifdef BY_HAND
struct stats {
    unsigned low, high, count;
};
#endif
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    stats *s = &(stats){-1u, 0, 0};
#else
    stats *s = stats_new();
    if (!s)
        return 0;
#endif
    for (int i = 0; i < 4; i++)
        stats_add(s, (seed >> 16 * i) & 0xffff);
    unsigned spread = stats_spread(s);
#ifndef BY_HAND
    stats_free(s);
#endif
    return spread;
}
