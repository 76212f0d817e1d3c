/* After the paths meet again, writes, comparisons and the free go to wherever the object now is. */
#include "../rewrite/support/probe.h"

struct counted { int references; long value; };

static void drop(struct counted *c)
{
    if (--c->references == 0)
        free(c);
}

CASE long share_sometimes(long value, int first, int second, struct counted **other)
{
    struct counted *c = malloc(sizeof *c), *alias = c; /* { dg-rewritten {only where it escapes} } */
    if (!c)
        abort();
    *c = (struct counted){1, value};
    long *end = &c->value + 1;
    if (__builtin_expect(first, 0)) {
        c->references++;
        published = c;
    }
    end[-1] += 10;
    if (__builtin_expect(second, 0)) {
        alias->references++;
        *other = alias;
    }
    if (first)
        ((struct counted *)published)->value += 100;
    long result = c->value + (published == alias);
    drop(c);
    return result;
}

int main(void)
{
    struct counted *other;
    CHECK(share_sometimes(1, 0, 0, &other) == 11);
    CHECK(share_sometimes(1, 0, 1, &other) == 11);
    scribble();
    CHECK(other->value == 11);
    drop(other);
    CHECK(share_sometimes(1, 1, 1, &other) == 112);
    scribble();
    CHECK(other == published && other->references == 2 && other->value == 111);
    free(other);
}
