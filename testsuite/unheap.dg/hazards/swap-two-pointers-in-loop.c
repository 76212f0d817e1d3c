/* Swapping pointers exchanges names, not contents, and both at once: a third
   name keeps following the object it was given. */
#include "hazard.h"

static NOINLINE void run(int n)
{
    long *a = malloc(sizeof *a), *b = malloc(sizeof *b), *first = a;
    long model[2] = {1, 100};
    *a = 1;
    *b = 100;
    for (int i = 0; i < n; i++) {
        *a += *b + i;
        model[i & 1] += model[~i & 1] + i;
        long *t = a;
        a = b;
        b = t;
    }
    CHECK(*first == model[0] && *a == model[n & 1] && *b == model[~n & 1]);
    free(a);
    free(b);
}

int main(void)
{
    for (int n = 0; n < 8; n++)
        run(opaque(n));
}
