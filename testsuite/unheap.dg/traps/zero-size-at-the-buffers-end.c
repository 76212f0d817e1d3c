/* Empty blocks and blocks that just fill the buffer are distinct, and their frees are recognized. */
#include "../rewrite/support/probe.h"

static NOINLINE char *make(size_t size)
{
    char *block = malloc(size);
    fill(block, size, size);
    return block;
}

CASE void brim(size_t size)
{
    char *full = make(size), *empty = make(0), *other = make(0); /* { dg-rewritten {stack buffer} } */
    CHECK(!empty || (empty != other && empty != full));
    empty = realloc(empty, 3); /* { dg-rewritten {stack buffer} } */
    fill(empty, 3, 1);
    CHECK(holds(full, size, size));
    free(other);
    free(full);
    CHECK(holds(empty, 3, 1));
    free(empty);
}

int main(void)
{
    for (size_t size = 0; size < 8300; size++)
        brim(size);
}
