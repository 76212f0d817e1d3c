/* A fixed-size array of more than 64 elements. */
#include "scenario.h"
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    unsigned char seen[256] = {0};
#else
    unsigned char *seen = calloc(256, 1);
    if (!seen)
        out_of_memory();
#endif
    uint64_t distinct = 0;
    for (const char *c = words[seed & 7]; *c; c++)
        distinct += !seen[(unsigned char)*c]++;
#ifndef BY_HAND
    free(seen);
#endif
    return distinct;
}
