/* Inlining a wrapper leaves no reference to its call behind. */
/* { dg-do run } */
/* { dg-options "-O1" } */
#include <stdlib.h>
struct s {
    long a;
    const char *name;
} *volatile g;
long sum;
static char table[100];
struct s *mk(const char *name, long x)
{
    struct s *p = malloc(sizeof *p);
    if (!p)
        abort();
    p->a = x;
    p->name = name;
    return p;
}
__attribute__((noipa)) void f(int k)
{
    struct s *p = mk(table, k); /* { dg-rewritten {only where it escapes} } */
    long a = p->a;
    if (k == 4)
        g = p;
    else
        free(p);
    sum += a;
}
int main(void)
{
    f(1);
    f(4);
    return sum != 5;
}
