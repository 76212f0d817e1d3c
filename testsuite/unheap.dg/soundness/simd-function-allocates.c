/* The vector forms of a function take no static chain. */
/* { dg-do run } */
/* { dg-options "-O3 -fopenmp-simd" } */
#include <stdlib.h>
#pragma omp declare simd notinbranch
__attribute__((noinline)) int *mk(long x)
{
    int *p = malloc(8); /* { dg-refused {in a SIMD function} } */
    if (p)
        *p = x;
    return p;
}
#pragma omp declare simd notinbranch
__attribute__((noinline)) long drop(int *p)
{
    long r = *p;
    free(p);
    return r;
}
long out[64];
__attribute__((noipa)) long one_lane(long x, long index)
{
    int *p = calloc(4, sizeof *p); /* { dg-rewritten {moved to the stack} } */
    p[index] = x;
    long r = p[1];
    free(p);
    return r;
}

int main(void)
{
    if (one_lane(5, 1) != 5)
        return 1;
#pragma omp simd
    for (long i = 0; i < 64; i++)
        out[i] = drop(mk(i)); /* { dg-refused {cannot be cloned} } */
    for (int i = 0; i < 64; i++)
        if (out[i] != i)
            return 1;
    return 0;
}
