/* The dump gives each site's function, line, type and state. */
#include "support/prelude.h"

struct vec { long x, y; };

static NOINLINE long length_squared(const struct vec *v)
{
    return v->x * v->x + v->y * v->y;
}

long three(int steps)
{
    struct vec *local = calloc(1, sizeof *local);
    struct vec *lent = calloc(1, sizeof *lent);
    struct vec *kept = calloc(1, sizeof *kept);
    while (steps--)
        lent->x += ++local->x;
    global = kept;
    long result = local->x + length_squared(lent);
    free(local);
    free(lent);
    return result;
}

/* { dg-final { scan-dump-times unheap {^three: 13: 'struct vec' is NoEscape$} 1 } } */
/* { dg-final { scan-dump-times unheap {^three: 14: 'struct vec' is ArgEscape$} 1 } } */
/* { dg-final { scan-dump-times unheap {^three: 15: 'struct vec' is GlobalEscape$} 1 } } */
