/* An iterator that points at a view of an array; both are on the heap. */
#include "scenario.h"
typedef struct {
    const char *const *items;
    size_t count;
} view;
typedef struct {
    view *of;
    size_t at;
} iterator;
static const char *next(iterator *it)
{
    return it->at < it->of->count ? it->of->items[it->at++] : NULL;
}
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    iterator *it = &(iterator){.of = &(view){0}};
#else
    iterator *it = malloc(sizeof *it);
    if (!it || !(it->of = malloc(sizeof *it->of)))
        out_of_memory();
#endif
    *it->of = (view){words, 4 + (seed & 1)};
    it->at = 0;
    for (const char *word; (word = next(it));)
        seed = seed * 5 + word[0];
#ifndef BY_HAND
    free(it->of);
    free(it);
#endif
    return seed;
}

/* { dg-final { no-heap-call } } */
/* { dg-final { no-stack-slot } } */
