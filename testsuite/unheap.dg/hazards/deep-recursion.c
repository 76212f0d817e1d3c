/* 100000 frames fit in 8 MiB only while each frame's 80 bytes are on the heap. */
#include "hazard.h"

static NOINLINE void descend(int depth)
{
    if (!depth)
        return;
    char *p = malloc(80);
    fill(p, 80, depth);
    descend(depth - 1);
    CHECK(holds(p, 80, depth));
    free(p);
}

int main(void)
{
    descend(opaque(100000));
}
