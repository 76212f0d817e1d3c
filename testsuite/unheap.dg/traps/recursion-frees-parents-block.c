/* Each level frees or grows the block of the level above, which lies in another frame of the same function. */
#include "../rewrite/support/probe.h"

static NOINLINE int descend(char *parents, size_t size, int depth)
{
    char *mine = malloc(size + 8); /* { dg-rewritten {uses a stack} } */
    fill(mine, size + 8, depth);
    if (parents) {
        if (depth % 3 == 0)
            parents = realloc(parents, 2 * size);
        CHECK(holds(parents, size, depth + 1) && holds(mine, size + 8, depth));
        free(parents);
    }
    if (depth == 0) {
        free(mine);
        return 0;
    }
    /* No tail call, which would keep the block on the heap. */
    return opaque(descend(mine, size + 8, depth - 1)) * 3 % 7 + 1;
}

int main(void)
{
    CHECK(descend(NULL, opaque(8), opaque(300)) > 0);
}
