/* A hook is replaced beneath the owner the way dlsym's result is stored, or by a copy through a void pointer. */
#include "../rewrite/support/probe.h"
#include "../rewrite/support/counting-hooks.h"

void *(*allocate)(size_t) = malloc;
void (*release)(void *) = free;

CASE void as_object_pointer(size_t size, void **slot, void *symbol)
{
    char *block = allocate(size); /* { dg-refused {hook that may be replaced} } */
    fill(block, size, 1);
    memcpy(slot, &symbol, sizeof symbol);
    CHECK(holds(block, size, 1));
    release(block);
}

CASE void as_bytes(size_t size, char *to, const char *from, size_t length)
{
    char *block = allocate(size); /* { dg-refused {hook that may be replaced} } */
    fill(block, size, 1);
    while (length--)
        *to++ = *from++;
    CHECK(holds(block, size, 1));
    release(block);
}

CASE void as_number(size_t size, double *to, double value)
{
    char *block = allocate(size); /* { dg-rewritten {stack buffer} } */
    fill(block, size, 1);
    *to = value;
    CHECK(holds(block, size, 1));
    release(block);
}

int main(void)
{
    as_number(32, &(double){0}, 1);
    void (*const replacement)(void *) = hooked_free;
    as_object_pointer(32, (void **)&release, (void *)hooked_free);
    CHECK(hooked_frees == 1);
    release = free;
    as_bytes(32, (char *)&release, (const char *)&replacement, sizeof release);
    CHECK(hooked_frees == 2);
}
