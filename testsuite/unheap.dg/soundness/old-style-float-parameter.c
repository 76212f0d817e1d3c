/* The original forwards to its clone, which expects the promoted argument. */
/* { dg-do run } */
/* { dg-options "-O2 -std=gnu11" } */
#include <stdlib.h>
double *box(double);
__attribute__((noinline)) double *box(x)
float x;
{
    double *p = malloc(sizeof *p);
    if (p)
        *p = x;
    return p;
}
double *kept;
volatile double v = 1.5;
int main(void)
{
    double *p = box(v); /* goes to the clone */ /* { dg-rewritten {stack buffer} } */
    int bad = *p != 1.5;
    free(p);
    kept = box(v); /* goes through the original */
    return bad || *kept != 1.5;
}
