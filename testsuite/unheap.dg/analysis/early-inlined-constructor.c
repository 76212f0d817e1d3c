/* A site is an allocation and its call path. */
#include "support/prelude.h"

static inline __attribute__((always_inline)) int *cells_new(void)
{
    return calloc(4, sizeof(int));
}

int one_each(int index)
{
    int *local = cells_new();
    global = cells_new();
    int result = local[index];
    free(local);
    return result;
}
/* { dg-final { scan-dump-times unheap {^one_each: \d+: .* is NoEscape$} 1 } } */
/* { dg-final { scan-dump-times unheap {^one_each: \d+: .* is GlobalEscape$} 1 } } */
