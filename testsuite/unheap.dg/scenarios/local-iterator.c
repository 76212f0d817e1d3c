/* A heap iterator over a long-lived linked list. */
#include "scenario.h"
typedef struct node {
    const struct node *next;
    unsigned value;
} node;
node nodes[6] = {{nodes + 1, 3}, {nodes + 2, 1}, {nodes + 3, 4}, {nodes + 4, 1}, {nodes + 5, 5}, {NULL, 9}};
typedef struct {
    const node *at;
    unsigned position;
} iterator;
static int next(iterator *it, unsigned *value)
{
    if (!it->at)
        return 0;
    *value = it->at->value + it->position++;
    it->at = it->at->next;
    return 1;
}
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    iterator *it = &(iterator){0};
#else
    iterator *it = calloc(1, sizeof *it);
    if (!it)
        return 0;
#endif
    it->at = nodes;
    for (unsigned value; next(it, &value);)
        seed = seed * 3 + value;
#ifndef BY_HAND
    free(it);
#endif
    return seed;
}
