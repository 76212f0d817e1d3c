/* Two fields share one child, which points back, and the escape is through the child. */
#include "../rewrite/support/probe.h"

struct child { struct parent *parent; int value; };
struct parent { struct child *first, *favourite; int value; };

CASE int family(int keep)
{
    struct parent *p = malloc(sizeof *p); /* { dg-refused {stored in another block} } */
    struct child *c = malloc(sizeof *c); /* { dg-refused {in the global 'published'} } */
    if (!p || !c)
        abort();
    *p = (struct parent){c, c, 1};
    *c = (struct child){p, 2};
    if (__builtin_expect(keep, 0)) {
        published = c;
        p->value = 3;
        return 0;
    }
    int result = p->favourite->parent->value + p->first->value;
    free(c);
    free(p);
    return result;
}

/* The child does not point back, and the escape is through the parent. */
CASE int orphan(struct child *c, int keep)
{
    struct parent *p = malloc(sizeof *p); /* { dg-rewritten {only where it escapes} } */
    if (!p)
        abort();
    *p = (struct parent){c, c, 1};
    if (__builtin_expect(keep, 0)) {
        published = p;
        return p->value = 3;
    }
    int result = p->favourite->value + p->value;
    free(p);
    return result;
}

int main(void)
{
    struct child only = {NULL, 5};
    EXPECT_BETWEEN(orphan(&only, 0) == 6 && orphan(&only, 1) == 3 && ((struct parent *)published)->first == &only, 1, 2);
    CHECK(family(0) == 3 && family(1) == 0);
    scribble();
    struct child *c = published;
    CHECK(c->parent->first == c && c->parent->favourite == c && c->parent->value == 3);
    free(c->parent);
    free(c);
}
