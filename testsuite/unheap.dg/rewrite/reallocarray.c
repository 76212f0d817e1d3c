/* reallocarray is an allocator like the others, and its product is checked. */
#include "support/probe.h"

#include <errno.h>

CASE int in_a_slot(unsigned seed)
{
    long *cells = reallocarray(NULL, 20, sizeof *cells); /* { dg-rewritten {moved to the stack} } */
    if (!cells)
        abort();
    fill(cells, 20 * sizeof *cells, seed);
    int good = holds(cells, 20 * sizeof *cells, seed);
    free(cells);
    return good;
}

/* Minus the error, if the request fails. */
CASE int in_a_buffer(size_t count, size_t size)
{
    char *cells = reallocarray(NULL, count, size); /* { dg-rewritten {stack buffer} } */
    if (!cells)
        return -errno;
    fill(cells, count * size, 1);
    int good = holds(cells, count * size, 1);
    free(cells);
    return good;
}

static NOINLINE int resize(char **cells, size_t count, size_t size)
{
    char *moved = reallocarray(*cells, count, size); /* { dg-rewritten {caller's stack} } */
    if (moved)
        *cells = moved;
    return moved != NULL;
}

CASE int grows_in_a_pool(size_t most)
{
    char *cells = NULL;
    int good = 1;
    for (size_t count = 1; count <= most; count *= 2) {
        good &= resize(&cells, count, 8) && holds(cells, count / 2 * 8, 1);
        fill(cells, count * 8, 1);
    }
    free(cells);
    return good;
}

CASE int survives_in_a_pool(size_t count, size_t size)
{
    char *cells = NULL;
    CHECK(resize(&cells, 3, 8));
    fill(cells, 24, 1);
    int good = !resize(&cells, count, size) && errno == ENOMEM && holds(cells, 24, 1);
    free(cells);
    return good;
}

CASE int survives_in_a_buffer(size_t count, size_t size)
{
    char *cells = malloc(24); /* { dg-rewritten {stack buffer} } */
    fill(cells, 24, 1);
    char *moved = reallocarray(cells, count, size);
    if (moved)
        cells = moved;
    int good = holds(cells, 24, 1);
    free(cells);
    return moved ? good : -good;
}

CASE void escapes(size_t count)
{
    char *cells = malloc(8); /* { dg-refused {global 'published'} } */
    fill(cells, 8, 1);
    published = reallocarray(cells, count, 8); /* { dg-refused {global 'published'} } */
}

int main(void)
{
    /* Times four, this wraps to eight. */
    const size_t wraps = SIZE_MAX / 4 + 3;
    EXPECT(in_a_slot(3), 0);
    EXPECT(in_a_buffer(10, 24) == 1, 0);
    EXPECT(in_a_buffer(1000, 24) == 1, 1);
    EXPECT(grows_in_a_pool(64), 0);
    EXPECT_BETWEEN(grows_in_a_pool(4096), 3, 5);
    EXPECT(survives_in_a_buffer(10, 24) == 1, 0);
    EXPECT((escapes(4), scribble(), holds(published, 8, 1)), 2);
    for (int swapped = 0; swapped < 2; swapped++) {
        size_t count = swapped ? 4 : wraps, size = swapped ? wraps : 4;
        errno = 0;
        EXPECT_BETWEEN(in_a_buffer(count, size) == -ENOMEM, 0, 1);
        errno = 0;
        EXPECT_BETWEEN(survives_in_a_pool(count, size), 0, 1);
        EXPECT_BETWEEN(survives_in_a_buffer(count, size) == -1, 0, 1);
    }
}
