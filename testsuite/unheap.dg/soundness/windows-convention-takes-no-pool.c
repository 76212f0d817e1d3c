/* A pool travels in r10, which GCC needs for itself where such a function realigns its frame. */
/* { dg-do run } */
/* { dg-additional-options "-mcall-ms2sysv-xlogues" } */
#include <stdlib.h>

__attribute__((ms_abi, noinline)) long *make(long a, long b, long c, long d, long e)
{
    _Alignas(64) volatile char aligned[64];
    volatile char vla[a + 1];
    vla[a] = aligned[3] = 1;
    long *p = calloc(a + 2, 8);
    if (!p)
        abort();
    p[0] = b + c + d + e + aligned[3] + vla[a];
    return p;
}

__attribute__((noinline)) long *make_plainly(long a)
{
    return calloc(a + 2, 8); /* { dg-rewritten {caller's stack buffer} } */
}

int main(int argc, char **argv)
{
    long *other = make_plainly(argc);
    if (!other || other[argc])
        abort();
    free(other);
    long *p = make(argc, 1, 2, 3, 4); /* { dg-refused {'make', which cannot be cloned} } */
    long r = p[0];
    free(p);
    return r != 12;
}
