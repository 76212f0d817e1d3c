/* An object that points at itself, and is also held by another local object. */
#include "scenario.h"
typedef struct task {
    struct task *current;
    uint64_t cost;
} task;
typedef struct {
    task *held;
} holder;
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    holder *h = &(holder){0};
    task *t = &(task){0};
#else
    holder *h = malloc(sizeof *h);
    task *t = malloc(sizeof *t);
    if (!h || !t)
        out_of_memory();
#endif
    *t = (task){t, seed};
    h->held = t;
    for (const char *c = words[seed & 7]; *c; c++)
        h->held->current->cost += *c ^ (t->cost >> 9);
    uint64_t result = t->cost;
#ifndef BY_HAND
    free(h->held);
    free(h);
#endif
    return result;
}

/* { dg-final { no-heap-call } } */
/* { dg-final { no-stack-slot } } */
