/* A builder passed to a method that is not inlined, and that returns its argument. */
#include "scenario.h"
typedef struct {
    int equal;
    unsigned compared;
} builder;
static NOINLINE builder *append(builder *b, const char *left, const char *right)
{
    b->compared++;
    if (b->equal)
        b->equal = left == right || (left && right && left[0] == right[0]);
    return b;
}
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    builder *b = &(builder){0};
#else
    builder *b = malloc(sizeof *b);
    if (!b)
        out_of_memory();
#endif
    *b = (builder){1, 0};
    uint64_t result =
        append(append(b, words[seed & 7], words[0]), words[1], words[(seed >> 3) & 7])->equal + b->compared;
#ifndef BY_HAND
    free(b);
#endif
    return result;
}
