/* Two functions call each other in constant stack, also when inlining makes them one that allocates. */
/* { dg-do run } */
#include <stdlib.h>

static long even(char **a, char **b, long n);
static volatile int noise;
char *spare;

static long odd(char **a, char **b, long n)
{
    if (!n)
        return 1;
    noise++, noise++, noise++, noise++, noise++, noise++, noise++, noise++, noise++, noise++;
    return even(a, &spare, n - 1);
}

__attribute__((noinline)) static long even(char **a, char **b, long n)
{
    if (!n)
        return 0;
    if (noise == -7) {
        *a = malloc(20); /* { dg-rewritten {caller's stack} } */
        *b = malloc(30);
    }
    return odd(a, b, n - 1);
}

__attribute__((noinline)) static void no_tail_call(char **a)
{
    if (noise == -7)
        *a = malloc(20); /* { dg-rewritten {caller's stack} } */
}

int main(void)
{
    char *c = NULL;
    no_tail_call(&c);
    free(c);
    char *a = NULL, *b = NULL;
    long result = even(&a, &b, 10000000);
    free(a);
    free(b);
    return result;
}
