/* The allocation goes; everything else that the wrapper does stays, in order. */
#include "support/probe.h"

static size_t bytes_requested;
static char events[16];
static int event_count;

static NOINLINE void *logged_malloc(size_t size)
{
    events[event_count++] = 'm';
    void *block = malloc(size);
    if (block)
        bytes_requested += size;
    return block;
}

static NOINLINE void logged_free(void *block)
{
    events[event_count++] = block ? 'f' : '0';
    free(block);
}

CASE int twice(size_t size)
{
    char *a = logged_malloc(size);
    char *b = logged_malloc(24);
    if (!a || !b)
        abort();
    fill(a, size, 1);
    fill(b, 24, 2);
    int result = holds(a, size, 1) && holds(b, 24, 2);
    logged_free(a);
    logged_free(NULL);
    logged_free(b);
    return result;
}

/* A free that recycles the block is no free. */
static NOINLINE void recycle(void *block)
{
    if (published)
        free(block);
    else
        published = block;
}

CASE void recycled(size_t size)
{
    char *bytes = logged_malloc(size);
    if (!bytes)
        abort();
    fill(bytes, size, 3);
    recycle(bytes);
}

int main(void)
{
    EXPECT(twice(100), 0);
    CHECK(strcmp(events, "mmf0f") == 0 && bytes_requested == 124);
    EXPECT((recycled(30), scribble(), holds(published, 30, 3)), 1);
}
