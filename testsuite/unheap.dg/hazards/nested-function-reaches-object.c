/* Nested functions reach the pointer through the static chain, not through
   an argument: one writes the object, one keeps it and jumps out. GCC only. */
#include "hazard.h"

static long *kept;

static NOINLINE void run(long v)
{
    __label__ out;
    long *p = malloc(4 * sizeof *p);
    NOINLINE void bump(void)
    {
        p[1] += 5;
    }
    NOINLINE void leave(void)
    {
        kept = p;
        if (opaque(1))
            goto out;
    }
    p[1] = v;
    bump();
    CHECK(p[1] == v + 5);
    leave();
    free(p);
out:;
}

int main(void)
{
    run(opaque(10));
    scribble();
    CHECK(kept[1] == 15);
    free(kept);
}
