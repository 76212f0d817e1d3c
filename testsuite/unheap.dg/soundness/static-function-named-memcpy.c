/* A static name must not capture the calls in the pool's routines. */
/* { dg-do run } */
/* { dg-options "-O2 -w" } */
#include <stdio.h>
#include <stdlib.h>
/* no <string.h>, so the name is the program's */
static int calls;
__attribute__((noipa)) static void memcpy(int n)
{
    calls += n != 0;
}
__attribute__((noipa)) long f(int n)
{
    long *a = malloc(8), *b = malloc(8), s = 0; /* { dg-refused {stands down where a static name hides} } */
    if (!a || !b)
        abort();
    *b = 0;
    for (int i = 0; i < n; i++) {
        a = realloc(a, (i + 1) * 8);
        b = realloc(b, (i + 1) * 8);
        if (!a || !b)
            abort();
        a[i] = b[i] = i + 1;
    }
    for (int i = 0; i < n; i++)
        s += a[i] + b[i];
    free(a);
    free(b);
    return s;
}
int main(void)
{
    memcpy(1);
    long s = f(20);
    printf("%ld %d\n", s, calls);
    return s != 420 || calls != 1;
}
