/* The hooks are the defaults on entry, and change before the block is freed: directly, by a pointer, by memcpy. */
#include "../rewrite/support/probe.h"
#include "../rewrite/support/counting-hooks.h"

static struct hooks { void *(*allocate)(size_t); void (*release)(void *); } hooks = {malloc, free};
static const struct hooks defaults = {malloc, free}, counting = {hooked_malloc, hooked_free};

static NOINLINE void install(void)
{
    hooks = counting;
}

#define ACROSS(name, change)                            \
    CASE void name(size_t size, struct hooks *where, size_t length) \
    {                                                   \
        char *first = hooks.allocate(size);             \
        fill(first, size, 1);                           \
        change;                                         \
        char *second = hooks.allocate(size);            \
        fill(second, size, 2);                          \
        CHECK(holds(first, size, 1) && holds(second, size, 2)); \
        hooks.release(first);                           \
        hooks.release(second);                          \
    }

ACROSS(in_callee, install()) /* { dg-refused {hook that may be replaced} } */
ACROSS(through_pointer, *where = counting) /* { dg-refused {hook that may be replaced} } */
ACROSS(as_bytes, memcpy(where, &counting, length)) /* { dg-refused {hook that may be replaced} } */
ACROSS(unchanged, (void)0) /* { dg-rewritten {stack buffer} } */

int main(void)
{
    unchanged(32, NULL, 0);
    void (*const ways[])(size_t, struct hooks *, size_t) = {in_callee, through_pointer, as_bytes};
    for (int i = 0; i < 3; i++) {
        hooks = defaults;
        ways[i](32, &hooks, sizeof hooks);
        CHECK(hooked_allocations == i + 1 && hooked_frees == 2 * i + 2);
    }
}
