/* Two fields share one child, which points back, and the escape is through the child. */
#include "../rewrite/support/probe.h"

struct child { struct parent *parent; int value; };
struct parent { struct child *first, *favourite; int value; };

CASE int family(int keep)
{
    struct parent *p = malloc(sizeof *p);
    struct child *c = malloc(sizeof *c);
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

int main(void)
{
    CHECK(family(0) == 3 && family(1) == 0);
    scribble();
    struct child *c = published;
    CHECK(c->parent->first == c && c->parent->favourite == c && c->parent->value == 3);
    free(c->parent);
    free(c);
}
