/* A hook that nothing writes needs no check, even across unknown code. One that is written does. */
#include "support/probe.h"

static void *(*get)(size_t) = malloc;
static void (*put)(void *) = free;
static void (*trace)(void *);
void (*loose_put)(void *) = free;

static void keep(void *block) { published = block; }
static CASE void replace(void) { loose_put = keep; }

CASE int unwritten(size_t size)
{
    char *block = get(size);
    fill(block, size, (unsigned)opaque(1));
    if (trace)
        trace(block);
    int good = holds(block, size, 1);
    put(block);
    return good;
}

CASE void written_meanwhile(size_t size)
{
    char *block = malloc(size);
    fill(block, size, 1);
    replace();
    loose_put(block);
}

CASE void written_before(size_t size)
{
    char *block = malloc(size);
    fill(block, size, 1);
    loose_put(block);
}

int main(void)
{
    EXPECT(unwritten(40), 0);
    EXPECT((written_before(40), !published), 0);
    EXPECT((written_meanwhile(40), scribble(), holds(published, 40, 1)), 1);
    EXPECT((written_before(40), scribble(), holds(published, 40, 1)), 1);
}
