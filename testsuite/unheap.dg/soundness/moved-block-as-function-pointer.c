/* Each name for a block that moves keeps its type. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include <stdlib.h>
typedef void (*fn)(void);
fn g;
long sum;
__attribute__((noipa)) void f(int k)
{
    long *p = malloc(8); /* { dg-rewritten {only where it escapes} } */
    if (!p)
        abort();
    *p = k;
    if (k == 2)
        g = (fn)p;
    else {
        sum += *p;
        free(p);
    }
}
int main(void)
{
    f(1);
    f(2);
    return *(long *)g != 2;
}
