/* A call is still a tail call behind the joins that inlining leaves. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#define DEPTH 10000000
static volatile int v;
static int state(long n);
int (*volatile next)(long) = state;
#define WORK                                                                                                 \
    v = 0;                                                                                                   \
    v = 0;                                                                                                   \
    v = 0;                                                                                                   \
    v = 0;                                                                                                   \
    v = 0;                                                                                                   \
    v = 0;                                                                                                   \
    v = 0;                                                                                                   \
    v = 0;                                                                                                   \
    v = 0;                                                                                                   \
    v = 0;                                                                                                   \
    v = 0;                                                                                                   \
    v = 0;
static int s4(long n)
{
    WORK if (v) return v;
    return next(n - 1);
}
static int s3(long n)
{
    WORK if (v) return v;
    return s4(n);
}
static int s2(long n)
{
    WORK if (v) return v;
    return s3(n);
}
static int s1(long n)
{
    WORK if (v) return v;
    return s2(n);
}
static int state(long n)
{
    if (!n)
        return 0;
    char *p = calloc(200, 1); /* { dg-refused {this tail call may need to reuse} } */
    if (!p)
        abort();
    p[v] = 1;
    v = p[v + 1];
    free(p);
    return s1(n);
}
/* This call is no tail call. */
__attribute__((noipa)) static int once(long n)
{
    char *p = calloc(200, 1); /* { dg-rewritten {moved to the stack} } */
    if (!p)
        abort();
    p[v] = 1;
    v = p[v + 1];
    free(p);
    return v = next(n);
}

int main(void)
{
    once(1);
    return next(DEPTH);
}
