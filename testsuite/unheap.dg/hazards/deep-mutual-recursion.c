/* No function calls itself, and the cycle closes in another translation unit.
   Its 100000 frames fit in 8 MiB only while the buffers are on the heap. */
#include "hazard.h"

void pong(int depth);

void ping(int depth)
{
    if (!depth)
        return;
    char *p = malloc(160);
    fill(p, 160, depth);
    pong(depth - 1);
    CHECK(holds(p, 160, depth));
    free(p);
}

int main(void)
{
    ping(opaque(100000));
}
