/* The replaced hooks hand out an arena's bytes, never free, and have no realloc. */
#include "../rewrite/support/probe.h"

static _Alignas(16) char arena[4096];
static size_t used;
static int releases;

static void *arena_allocate(size_t size)
{
    used += (size + 15) & ~15;
    return arena + sizeof arena - used;
}

static void arena_release(void *block)
{
    CHECK((char *)block >= arena && (char *)block < arena + sizeof arena);
    releases++;
}

void *(*allocate)(size_t) = malloc;
void *(*reallocate)(void *, size_t) = realloc;
void (*release)(void *) = free;

static NOINLINE char *grow(char *old, size_t old_size, size_t size)
{
    if (reallocate)
        return reallocate(old, size);
    char *larger = memcpy(allocate(size), old, old_size);
    release(old);
    return larger;
}

CASE void build(size_t size)
{
    char *bytes = allocate(size); /* { dg-rewritten {stack buffer} } */
    fill(bytes, size, 1);
    bytes = grow(bytes, size, 2 * size); /* { dg-rewritten {stack buffer} } */
    CHECK(holds(bytes, size, 1));
    release(bytes);
}

int main(void)
{
    build(16);
    reallocate = NULL;
    build(16);
    allocate = arena_allocate;
    release = arena_release;
    build(16);
    CHECK(used == 48 && releases == 2);
}
