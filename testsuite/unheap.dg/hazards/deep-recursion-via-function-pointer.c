/* The direct call graph has no cycle, yet the function is 100000 frames deep
   and fits in 8 MiB only while its buffers are on the heap. */
#include "hazard.h"

static void (*volatile next)(int);

static void step(int depth)
{
    if (!depth)
        return;
    char *p = malloc(80);
    fill(p, 80, depth);
    next(depth - 1);
    CHECK(holds(p, 80, depth));
    free(p);
}

int main(void)
{
    next = step;
    next(opaque(100000));
}
