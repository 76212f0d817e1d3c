/* Disjoint sets of small numbers. The smallest member names its set. */
#ifndef UNHEAP_SETS_H
#define UNHEAP_SETS_H

#include "list.h"

/* The caller frees the result. */
static inline uint32_t *sets_new(uint32_t count)
{
    uint32_t *parents = (uint32_t *)zeroed(count, sizeof *parents);
    for (uint32_t i = 0; i < count; i++)
        parents[i] = i;
    return parents;
}

static inline uint32_t sets_find(uint32_t *parents, uint32_t member)
{
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

static inline void sets_unite(uint32_t *parents, uint32_t a, uint32_t b)
{
    a = sets_find(parents, a);
    b = sets_find(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
}

#endif
