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

CASE long only_one(int keep)
{
    struct item *a = calloc(1, sizeof *a); /* { dg-rewritten {only where it escapes} } */
    if (!a)
        abort();
    a->value = 5;
    if (__builtin_expect(keep, 0))
        published = &a->link;
    long result = a->value += 10;
    if (!keep)
        free(a);
    return result;
}

int main(void)
{
    CHECK(only_one(0) == 15 && only_one(1) == 15);
    scribble();
    struct item *kept = (struct item *)((char *)published - offsetof(struct item, link));
    CHECK(kept->value == 15);
    free(kept);
    for (int which = 0; which < 2; which++) {
        CHECK(either(which, 0) == (which ? 20 : 10) && either(which, 1) == (which ? 20 : 10));
        scribble();
        struct item *item = (struct item *)((char *)published - offsetof(struct item, link));
        CHECK(item->value == (which ? 15 : 25));
        free(item);
    }
}
