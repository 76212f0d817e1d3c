/* One destructor gets, in one call, blocks of its caller, of that one's caller, and of the heap. */
#include "../rewrite/support/probe.h"

static NOINLINE void free_all(char **blocks, int count)
{
    while (count--)
        free(blocks[count]);
}

static NOINLINE void middle(char *from_above, size_t size)
{
    char *blocks[3] = {from_above, malloc(size), published}; /* { dg-rewritten {stack buffer} } */
    fill(blocks[1], size, 2);
    CHECK(holds(blocks[0], size, 1) && holds(blocks[1], size, 2));
    free_all(blocks, opaque(3));
}

static NOINLINE void top(size_t size)
{
    char *block = malloc(size); /* { dg-rewritten {stack buffer} } */
    fill(block, size, 1);
    published = malloc(size); /* { dg-refused {in the global 'published'} } */
    middle(block, size);
}

int main(void)
{
    for (size_t size = 1; size < 20000; size *= 3)
        top(opaque(size));
}
