/* The vector forms of a function take no static chain. */
/* { dg-do run } */
/* { dg-options "-O3 -fopenmp-simd" } */
#include <stdlib.h>
#pragma omp declare simd notinbranch
__attribute__((noinline)) int *mk(long x)
{
    int *p = malloc(8);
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
int main(void)
{
#pragma omp simd
    for (long i = 0; i < 64; i++)
        out[i] = drop(mk(i));
    for (int i = 0; i < 64; i++)
        if (out[i] != i)
            return 1;
    return 0;
}
