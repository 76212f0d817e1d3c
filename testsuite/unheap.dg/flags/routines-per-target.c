/* A function for another processor gets routines of its own, since the others may run where it cannot. */
/* { dg-options "-Os" } */
#include <stdlib.h>

#define GROW(name) \
    long name(int count) \
    { \
        long *cells = NULL, sum = 0; \
        for (int i = 0; i < count; i++) { \
            if (!(cells = realloc(cells, (i + 1) * sizeof *cells))) \
                abort(); \
            cells[i] = i; \
            sum += cells[i / 2]; \
        } \
        free(cells); \
        return sum; \
    }

__attribute__((target("avx2,bmi2"))) GROW(with_avx)
GROW(anywhere)

/* { dg-final { scan-assembler {\nunheap.pool_realloc:} } } */
/* { dg-final { scan-assembler {\nunheap.pool_realloc.1:} } } */
