/* Nothing can replace these hooks, so no check is needed and an unknown call does no harm. */
#include "support/probe.h"

static struct { void *(*allocate)(size_t); void (*release)(void *); } hooks = {malloc, free};

CASE int scratch(size_t size, void (*unknown)(void))
{
    char *bytes = hooks.allocate(size);
    if (!bytes)
        abort();
    fill(bytes, size, 1);
    unknown();
    int result = holds(bytes, size, 1);
    hooks.release(bytes);
    return result;
}

CASE void kept(size_t size)
{
    fill(published = hooks.allocate(size), size, 2);
}

int main(void)
{
    EXPECT(scratch(100, scribble), 0);
    EXPECT((kept(100), scribble(), holds(published, 100, 2)), 1);
}
