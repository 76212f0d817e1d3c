/* When the object escapes, a stack struct and a caller's variable already point into it. */
#include "../rewrite/support/probe.h"

struct record { int id; int fields[6]; };
struct view { int *field; };

static NOINLINE void aim(struct view *view, struct record *r, int index)
{
    view->field = &r->fields[index];
}

static NOINLINE void bump(struct view *view)
{
    ++*view->field;
}

CASE int update(int index, int keep)
{
    struct record *r = calloc(1, sizeof *r);
    if (!r)
        abort();
    struct view view;
    aim(&view, r, index);
    bump(&view);
    if (__builtin_expect(keep, 0)) {
        published = r;
        bump(&view);
        return r->fields[index];
    }
    int result = r->fields[index];
    free(r);
    return result;
}

int main(void)
{
    CHECK(update(2, 0) == 1 && update(4, 1) == 2);
    scribble();
    CHECK(((struct record *)published)->fields[4] == 2);
    free(published);
}
