/* The object is allocated inside the scope of a variable-length array and
   used after it, when the stack pointer has been restored. */
#include "hazard.h"

static NOINLINE void run(size_t n)
{
    char *p;
    {
        char scratch[n];
        fill(scratch, n, 1);
        p = malloc(n);
        memcpy(p, scratch, n);
    }
    char later[4 * n];
    fill(later, 4 * n, 2);
    scribble();
    CHECK(holds(p, n, 1) && holds(later, 4 * n, 2));
    free(p);
}

int main(void)
{
    run(opaque(48));
}
