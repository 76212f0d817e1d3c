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
    struct record *r = calloc(1, sizeof *r); /* { dg-refused {in the global 'published'} } */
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

/* The view is aimed only where the object escapes. */
CASE int update_late(int index, int keep)
{
    struct record *r = calloc(1, sizeof *r); /* { dg-rewritten {only where it escapes} } */
    if (!r)
        abort();
    r->fields[index]++;
    if (__builtin_expect(keep, 0)) {
        struct view view;
        aim(&view, r, index);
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
    CHECK(update_late(2, 0) == 1 && update_late(4, 1) == 2);
    free(published);
    CHECK(update(2, 0) == 1 && update(4, 1) == 2);
    scribble();
    CHECK(((struct record *)published)->fields[4] == 2);
    free(published);
}
