/* The block is freed by a cleanup function, or by a call in tail position. */
#include "../rewrite/support/probe.h"

static NOINLINE void free_text(char **text)
{
    free(*text);
}

static NOINLINE size_t consume(char *text, size_t size)
{
    scribble();
    CHECK(holds(text, size, 2));
    free(text);
    return size;
}

CASE size_t scoped(size_t size, int early)
{
    __attribute__((cleanup(free_text))) char *text = malloc(size); /* { dg-rewritten {stack buffer} } */
    fill(text, size, 1);
    if (early)
        return holds(text, size, 1);
    char *other = malloc(size);
    fill(other, size, 2);
    return consume(other, size);
}

CASE size_t in_tail_position(size_t size)
{
    char *text = malloc(size); /* { dg-rewritten {stack buffer} } */
    fill(text, size, 2);
    return consume(text, size);
}

int main(void)
{
    for (size_t size = 1; size < 9000; size *= 4)
        CHECK(scoped(size, 1) == 1 && scoped(size, 0) == size && in_tail_position(size) == size);
}
