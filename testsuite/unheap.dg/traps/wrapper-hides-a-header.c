/* The wrapper returns a pointer past its own header, and frees by stepping back. */
#include "../rewrite/support/probe.h"

struct header { size_t size, magic; };
static size_t in_use;

static NOINLINE void *sized_realloc(void *block, size_t size)
{
    struct header *h = block ? (struct header *)block - 1 : NULL;
    if (h) {
        CHECK(h->magic == ~h->size);
        in_use -= h->size;
    }
    if (!size) {
        free(h);
        return NULL;
    }
    h = realloc(h, sizeof *h + size);
    *h = (struct header){size, ~size};
    in_use += size;
    return h + 1;
}

CASE void use(size_t size)
{
    char *a = sized_realloc(NULL, size), *b = sized_realloc(NULL, 10); /* { dg-rewritten {stack buffer} } */
    fill(a, size, 1);
    fill(b, 10, 2);
    a = sized_realloc(a, 4 * size); /* { dg-rewritten {stack buffer} } */
    CHECK(holds(a, size, 1) && holds(b, 10, 2) && in_use == 4 * size + 10);
    sized_realloc(a, 0);
    sized_realloc(b, 0);
    CHECK(in_use == 0);
}

int main(void)
{
    for (size_t size = 1; size < 9000; size *= 2)
        use(size);
}
