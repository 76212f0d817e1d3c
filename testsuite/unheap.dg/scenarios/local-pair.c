/* Two results returned in a heap pair. */
#include "scenario.h"
typedef struct {
    const char *first, *second;
} pair;
#ifndef BY_HAND
static pair *pick(uint64_t seed)
{
    pair *p = malloc(sizeof *p);
    if (!p)
        out_of_memory();
    *p = (pair){words[seed & 7], words[(seed >> 3) & 7]};
    return p;
}
#endif
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    return strlen(words[seed & 7]) * 31 + strlen(words[(seed >> 3) & 7]);
#else
    pair *p = pick(seed);
    uint64_t result = strlen(p->first) * 31 + strlen(p->second);
    free(p);
    return result;
#endif
}
