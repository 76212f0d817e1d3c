/* malloc(0) gives NULL or a pointer unlike any other live one, which can be
   passed to realloc and free. */
#include "hazard.h"

static NOINLINE int differ(const void *a, const void *b)
{
    return !a || !b || a != b;
}

int main(void)
{
    char *a = malloc(0), *b = malloc(0), *c = malloc(opaque(0)), *d = malloc(8);
    CHECK(differ(a, b) && differ(a, c) && differ(b, c) && differ(a, d) && differ(c, d));
    fill(d, 8, 1);
    c = realloc(c, 40);
    fill(c, 40, 2);
    CHECK(holds(d, 8, 1) && holds(c, 40, 2));
    free(a), free(b), free(c), free(d);
}
