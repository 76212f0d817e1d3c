/* The lanes of a SIMD function run in one frame. */
/* { dg-do run } */
/* { dg-options "-O3 -fopenmp-simd" } */
#include <stdlib.h>
#pragma omp declare simd notinbranch uniform(k, m, n) linear(i)
__attribute__((noinline)) int f(long i, long k, long m, long n, int x)
{
    int *t = malloc(64); /* { dg-refused {in a SIMD function} } */
    t[i + k] = x + 1;
    t[i + m] = -1;
    int r = t[i + n] - 1;
    free(t);
    return r;
}
int out[8];
volatile long z;
__attribute__((noipa)) int one_lane(long k, long m, long n, int x)
{
    int *t = malloc(64); /* { dg-rewritten {moved to the stack} } */
    t[k] = x + 1;
    t[m] = -1;
    int r = t[n] - 1;
    free(t);
    return r;
}

int main(void)
{
    if (one_lane(0, 1, 0, 5) != 5)
        return 1;
    long k = z, m = z + 1, n = z;
#pragma omp simd
    for (long i = 0; i < 8; i++)
        out[i] = f(i, k, m, n, i);
    for (int i = 0; i < 8; i++)
        if (out[i] != i)
            return 1;
    return 0;
}
