/* After GCC's late inlining, a load that FRE removes stands between a tail call and the return. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct trace { int on; const char *name; };
static volatile size_t size = 40;
static long total;
static void finish(const struct trace *t)
{
    if (t->on) { fprintf(stderr, "%s a\n", t->name); fprintf(stderr, "%s b\n", t->name); fprintf(stderr, "%s c\n", t->name); fprintf(stderr, "%s d\n", t->name); }
}
__attribute__((noinline)) static int use(char *p, size_t n) { memset(p, 1, n); return p[n / 2]; }
__attribute__((noinline)) void odd(long n);
__attribute__((noinline)) void even(long n)
{
    struct trace t = {0, "even"};
    if (!n) return;
    size_t bytes = size;
    char *p = malloc(bytes); /* { dg-refused {tail call} } */
    total += use(p, bytes);
    free(p);
    odd(n - 1);
    finish(&t);
}
void odd(long n) { if (n) even(n - 1); }
__attribute__((noipa)) int twin(int n)
{
    int *p = malloc(sizeof *p); /* { dg-rewritten {NoEscape} } */
    *p = n;
    n = *(volatile int *)p;
    free(p);
    return n;
}
int main(void) { even(20000000); printf("%ld\n", total); }
