/* A block that moves before it is returned is not the address of a local. */
/* { dg-do compile } */
/* { dg-options "-O2 -Wall" } */
#include <stdlib.h>
struct item {
    int v[40];
};
__attribute__((const)) int test(int);
struct item *f(int i)
{
    struct item *p = malloc(sizeof *p); /* { dg-rewritten {only where it escapes} } */
    if (!p)
        abort();
    for (int k = 0; k < i; k++)
        p->v[k] = test(k);
    if (__builtin_expect(p->v[i / 2] == 3, 0))
        return p;
    free(p);
    return NULL;
}
