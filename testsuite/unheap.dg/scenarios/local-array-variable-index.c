/* A fixed-size array indexed by data. */
#include "scenario.h"
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    unsigned counts[16] = {0};
#else
    unsigned *counts = calloc(16, sizeof *counts);
    if (!counts)
        out_of_memory();
#endif
    for (int shift = 0; shift < 32; shift += 4)
        counts[(seed >> shift) & 15]++;
    uint64_t result = counts[seed >> 60] * 7 + counts[seed & 15];
#ifndef BY_HAND
    free(counts);
#endif
    return result;
}
