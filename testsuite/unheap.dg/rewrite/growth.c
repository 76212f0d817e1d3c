/* A block grows in place while it fits its buffer, and then moves to the heap. */
#include "support/probe.h"

CASE int grown_here(size_t first, size_t second)
{
    char *bytes = malloc(first); /* { dg-optimized {stack} } */
    if (!bytes)
        abort();
    fill(bytes, first, 1);
    char *larger = realloc(bytes, second); /* { dg-optimized {stack} } */
    if (!larger) {
        int intact = holds(bytes, first, 1);
        free(bytes);
        return -intact;
    }
    int result = holds(larger, first < second ? first : second, 1);
    fill(larger, second, 2);
    result &= holds(larger, second, 2);
    free(larger);
    return result;
}

CASE void grown_and_kept(size_t size)
{
    char *bytes = malloc(16); /* { dg-missed {} } */
    if (!bytes)
        abort();
    fill(bytes, 16, 3);
    published = realloc(bytes, size); /* { dg-missed {stays on the heap} } */
}

int main(void)
{
    EXPECT(grown_here(16, 1000) == 1, 0);
    EXPECT(grown_here(1000, 16) == 1, 0);
    EXPECT(grown_here(16, 100000) == 1, 1);
    EXPECT_BETWEEN(grown_here(100000, 16) == 1, 1, 2);
    EXPECT_BETWEEN(grown_here(16, SIZE_MAX - 8) == -1, 0, 1);
    heap_fail_after(0);
    EXPECT(grown_here(16, 100000) == -1, 1);
    heap_fail_after(-1);
    EXPECT_BETWEEN((grown_and_kept(32), scribble(), holds(published, 16, 3)), 1, 2);
}
