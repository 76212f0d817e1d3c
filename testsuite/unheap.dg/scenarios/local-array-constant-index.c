/* A fixed-size array whose every index is a constant, on every path. */
#include "scenario.h"
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    uint64_t s[4];
#else
    uint64_t *s = malloc(4 * sizeof *s);
    if (!s)
        out_of_memory();
#endif
    s[0] = seed, s[1] = seed >> 7, s[2] = ~seed, s[3] = 1;
    for (int round = 3 + (seed & 1); round--;) {
        s[0] += s[1], s[2] += s[3];
        s[1] ^= s[2] << 3, s[3] ^= s[0] >> 5;
        if (s[0] % 1024 == 0)
            published = NULL;
    }
    uint64_t result = s[0] ^ s[1] ^ s[2] ^ s[3];
#ifndef BY_HAND
    free(s);
#endif
    return result;
}
