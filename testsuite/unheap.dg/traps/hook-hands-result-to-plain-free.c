/* Blocks cross between hooks and the C library: made by one, grown or freed by the other. */
#include "../rewrite/support/probe.h"

void *(*allocate)(size_t) = malloc;
void (*release)(void *) = free;

static void *remembering_malloc(size_t size)
{
    return published = malloc(size);
}

static void deferred_free(void *block)
{
    published = block;
}

CASE void plain_to_hook(size_t size)
{
    char **box = malloc(sizeof *box);
    fill(*box = malloc(size), size, 1); /* { dg-rewritten {stack buffer} } */
    release(*box);
    free(box);
}

CASE void hook_holds_plain(size_t size)
{
    char **box = allocate(sizeof *box); /* { dg-rewritten {stack buffer} } */
    fill(*box = malloc(size), size, 2); /* { dg-rewritten {stack buffer} } */
    if (allocate == malloc) {
        free(*box);
        free(box);
    }
}

int main(void)
{
    plain_to_hook(20);
    hook_holds_plain(20);
    release = deferred_free;
    plain_to_hook(20);
    scribble();
    CHECK(holds(published, 20, 1));
    free(published);
    allocate = remembering_malloc;
    hook_holds_plain(20);
    scribble();
    CHECK(holds(*(char **)published, 20, 2));
    free(*(char **)published);
    free(published);
}
