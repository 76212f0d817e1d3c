/* A block that moves before it is returned is not the address of a local. */
/* { dg-do compile } */
/* { dg-options "-O2 -Wall" } */
#include <stdlib.h>
struct item {
    int v[40];
};
int test(int);
struct item *f(int i)
{
    struct item *p = malloc(sizeof *p);
    if (!p)
        abort();
    for (int k = 0; k < i; k++)
        p->v[k] = test(k);
    if (p->v[i / 2] == 3)
        return p;
    free(p);
    return NULL;
}
