/* The lanes of a SIMD function run in one frame. */
/* { dg-do run } */
/* { dg-options "-O3 -fopenmp-simd" } */
#include <stdlib.h>
#pragma omp declare simd notinbranch uniform(k, m, n) linear(i)
__attribute__((noinline)) int f(long i, long k, long m, long n, int x)
{
    int *t = malloc(64);
    t[i + k] = x + 1;
    t[i + m] = -1;
    int r = t[i + n] - 1;
    free(t);
    return r;
}
int out[8];
volatile long z;
int main(void)
{
    long k = z, m = z + 1, n = z;
#pragma omp simd
    for (long i = 0; i < 8; i++)
        out[i] = f(i, k, m, n, i);
    for (int i = 0; i < 8; i++)
        if (out[i] != i)
            return 1;
    return 0;
}
