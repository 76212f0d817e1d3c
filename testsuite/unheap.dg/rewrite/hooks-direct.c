/* Calls through pointers that still hold malloc and free count as such. A replaced hook sees every call. */
#include "support/probe.h"
#include "support/counting-hooks.h"

void *(*allocate)(size_t) = malloc;
void (*release)(void *) = free;

CASE int scratch(size_t size)
{
    char *bytes = allocate(size);
    if (!bytes)
        abort();
    fill(bytes, size, 1);
    int result = holds(bytes, size, 1);
    release(bytes);
    return result;
}

CASE int across_unknown_call(size_t size, void (*unknown)(void))
{
    char *bytes = allocate(size);
    if (!bytes)
        abort();
    fill(bytes, size, 2);
    unknown();
    int result = holds(bytes, size, 2);
    release(bytes);
    return result;
}

static void replace_release(void)
{
    release = hooked_free;
}

int main(void)
{
    EXPECT(scratch(100), 0);
    EXPECT(scratch(100000), 1);
    EXPECT(across_unknown_call(100, replace_release) && hooked_frees == 1, 1);
    EXPECT(scratch(100) && hooked_frees == 2, 1);
    allocate = hooked_malloc;
    EXPECT(scratch(100) && hooked_allocations == 1 && hooked_frees == 3, 1);
    release = free;
    EXPECT(scratch(100) && hooked_allocations == 2, 1);
    allocate = malloc;
    EXPECT(scratch(100) && hooked_allocations == 2 && hooked_frees == 3, 0);
}
