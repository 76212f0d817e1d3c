/* Growing from NULL a byte at a time, jumping, then shrinking and growing
   again keeps the common prefix across any small-buffer limit. */
#include "hazard.h"

static NOINLINE void creep(size_t limit)
{
    unsigned char *p = NULL;
    for (size_t n = 1; n <= limit; n++) {
        p = realloc(p, n);
        p[n - 1] = (unsigned char)(5 + 7 * (n - 1));
    }
    CHECK(holds(p, limit, 5));
    free(p);
}

static NOINLINE void bounce(size_t small, size_t large)
{
    char *p = malloc(small);
    fill(p, small, 1);
    p = realloc(p, large);
    CHECK(holds(p, small, 1));
    fill(p, large, 2);
    p = realloc(p, small / 2);
    CHECK(holds(p, small / 2, 2));
    fill(p, small / 2, 3);
    p = realloc(p, large);
    CHECK(holds(p, small / 2, 3));
    free(p);
}

int main(void)
{
    creep(opaque(9000));
    for (size_t n = 2; n <= 8192; n *= 2)
        for (int d = 0; d < 2; d++)
            bounce(opaque(n + d), opaque(1 << 20));
}
