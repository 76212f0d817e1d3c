/* What escapes is one of two objects, or a pointer into the middle of one. */
#include "../rewrite/support/probe.h"

struct link { struct link *next; };
struct item { long value; struct link link; };

CASE long either(int which, int keep)
{
    struct item *a = calloc(1, sizeof *a), *b = calloc(1, sizeof *b);
    if (!a || !b)
        abort();
    struct item *chosen = which ? a : b, *rest = which ? b : a;
    chosen->value = 5;
    if (__builtin_expect(keep, 0))
        published = &chosen->link;
    a->value += 10;
    b->value += 20;
    long result = rest->value;
    free(rest);
    if (!keep)
        free(chosen);
    return result;
}

int main(void)
{
    for (int which = 0; which < 2; which++) {
        CHECK(either(which, 0) == (which ? 20 : 10) && either(which, 1) == (which ? 20 : 10));
        scribble();
        struct item *item = (struct item *)((char *)published - offsetof(struct item, link));
        CHECK(item->value == (which ? 15 : 25));
        free(item);
    }
}
