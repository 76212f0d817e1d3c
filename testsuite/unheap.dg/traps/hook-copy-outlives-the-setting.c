/* An object remembers the hooks it was made with, after the global ones are back at their defaults. */
#include "../rewrite/support/probe.h"
#include "../rewrite/support/counting-hooks.h"

struct hooks { void *(*allocate)(size_t); void (*release)(void *); };
struct context { struct hooks hooks; };
struct hooks current = {malloc, free};
static struct context saved;

static NOINLINE void work(const struct context *c, size_t size)
{
    char *scratch = c->hooks.allocate(size); /* { dg-rewritten {its caller's stack buffer} } */
    fill(scratch, size, 1);
    CHECK(holds(scratch, size, 1));
    c->hooks.release(scratch);
}

CASE void fresh_or_saved(int fresh, size_t size)
{
    struct context c = {current};
    work(fresh ? &c : &saved, size);
}

CASE void copy_is_edited(int edit, size_t size)
{
    struct context c = {current};
    if (edit)
        c.hooks.release = hooked_free;
    work(&c, size);
}

CASE void only_fresh(size_t size)
{
    struct context c = {current};
    char *scratch = c.hooks.allocate(size); /* { dg-rewritten {stack buffer} } */
    fill(scratch, size, 1);
    CHECK(holds(scratch, size, 1));
    c.hooks.release(scratch);
}

int main(void)
{
    only_fresh(16);
    current = (struct hooks){hooked_malloc, hooked_free};
    saved.hooks = current;
    current = (struct hooks){malloc, free};
    fresh_or_saved(1, 16);
    fresh_or_saved(0, 16);
    CHECK(hooked_allocations == 1 && hooked_frees == 1);
    copy_is_edited(0, 16);
    copy_is_edited(1, 16);
    CHECK(hooked_allocations == 1 && hooked_frees == 2);
}
