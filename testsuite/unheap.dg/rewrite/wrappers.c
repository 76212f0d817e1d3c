/* Wrappers of malloc and free are found by analysis, inlined or not, and each call of one is a site. */
#include "support/probe.h"

static void *xmalloc(size_t size)
{
    void *block = malloc(size);
    if (!block) {
        fprintf(stderr, "out of memory for %zu bytes\n", size);
        exit(2);
    }
    return block;
}

NOINLINE void *xzalloc(size_t size)
{
    return memset(xmalloc(size), 0, size);
}

NOINLINE void xfree(void *block)
{
    if (block)
        free(block);
}

CASE int one_level(unsigned seed)
{
    char *bytes = xmalloc(40);
    fill(bytes, 40, seed);
    int result = holds(bytes, 40, seed);
    free(bytes);
    return result;
}

CASE int two_levels(size_t size)
{
    char *bytes = xzalloc(size);
    int result = bytes[size - 1] == 0;
    fill(bytes, size, 1);
    result &= holds(bytes, size, 1);
    xfree(bytes);
    return result;
}

CASE int one_goes_and_one_stays(size_t size)
{
    char *scratch = xzalloc(size);
    char *kept = xzalloc(size);
    fill(scratch, size, 2);
    memcpy(kept, scratch, size);
    published = kept;
    xfree(scratch);
    return 1;
}

/* Looks like a wrapper, but remembers its result. */
static NOINLINE void *tracked_malloc(size_t size)
{
    return published = xmalloc(size);
}

CASE void wrapper_keeps_it(size_t size)
{
    fill(tracked_malloc(size), size, 3);
}

int main(void)
{
    EXPECT(one_level(1), 0);
    EXPECT(two_levels(100), 0);
    EXPECT(two_levels(100000), 1);
    EXPECT(one_goes_and_one_stays(50) && (scribble(), holds(published, 50, 2)), 1);
    EXPECT((wrapper_keeps_it(50), scribble(), holds(published, 50, 3)), 1);
}
