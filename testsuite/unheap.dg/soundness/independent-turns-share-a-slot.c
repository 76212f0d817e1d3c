/* The turns are independent only while each has its own block. */
/* { dg-do run } */
/* { dg-options "-O3" } */
#include <stdlib.h>
enum { N = 64 };
int a[N], b[N], out[N];
__attribute__((noipa)) void f(long k, long m, long n)
{
#pragma GCC ivdep
    for (long i = 0; i < N; i++) {
        int *t = malloc(100 * sizeof *t); /* private to the iteration */ /* { dg-rewritten {moved to the stack} } */
        t[i + k] = a[i] + 1;
        t[i + m] = b[i] + 1;
        out[i] = t[i + n] - 1;
        free(t);
    }
}
int main(void)
{
    for (int i = 0; i < N; i++)
        a[i] = i, b[i] = -1;
    f(0, 1, 0);
    for (int i = 0; i < N; i++)
        if (out[i] != i)
            return 1;
    return 0;
}
