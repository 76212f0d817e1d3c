/* malloc aligns for any type, whatever the pointer it is assigned to and even
   for an odd size: aligned vector loads, long double and __int128 rely on it. */
#include "hazard.h"

typedef float v4 __attribute__((vector_size(16)));

static NOINLINE void use(void *p, int seed)
{
    *(v4 *)p = (v4){seed, 2, 3, 4};
    ((long double *)p)[1] = seed;
    ((__int128 *)p)[2] = (__int128)seed << 70;
}

static NOINLINE int intact(const void *p, int seed)
{
    v4 v = *(const v4 *)p + *(const v4 *)p;
    return v[0] == 2 * seed && v[3] == 8 && ((const long double *)p)[1] == seed &&
           ((const __int128 *)p)[2] >> 70 == seed;
}

int main(void)
{
    int seed = opaque(5);
    char *a = malloc(49), *b = malloc(56), *c = calloc(51, 1), *d = malloc(opaque(53));
    use(a, seed), use(b, seed + 1), use(c, seed + 2), use(d, seed + 3);
    CHECK(intact(a, 5) && intact(b, 6) && intact(c, 7) && intact(d, 8));
    free(a), free(b), free(c), free(d);
}
