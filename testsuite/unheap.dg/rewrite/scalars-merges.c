/* One pointer that is either of two objects becomes a merge per field, unless another name still reaches one. */
#include "support/probe.h"

struct circle { int kind, radius; };
struct rectangle { int kind, width, height; };

CASE int either_branch(int large, int radius)
{
    struct circle *c;
    if (large) {
        c = malloc(sizeof *c); /* { dg-optimized {replaced by ... scalars} } */
        if (!c)
            abort();
        *c = (struct circle){1, radius * 10};
    } else {
        c = calloc(1, sizeof *c); /* { dg-optimized {replaced by ... scalars} } */
        if (!c)
            abort();
        c->radius = radius;
    }
    while (c->radius > 8) {
        c->radius /= 2;
        c->kind += 2;
    }
    int result = c->kind * 100 + c->radius;
    free(c);
    return result;
}

CASE int either_type(int round, int size)
{
    void *shape;
    if (round) {
        struct circle *c = malloc(sizeof *c); /* { dg-optimized {replaced by ... scalars} } */
        if (!c)
            abort();
        *c = (struct circle){0, size};
        shape = c;
    } else {
        struct rectangle *r = malloc(sizeof *r); /* { dg-optimized {replaced by ... scalars} } */
        if (!r)
            abort();
        *r = (struct rectangle){1, size, size + 1};
        shape = r;
    }
    struct circle *c = shape;
    struct rectangle *r = shape;
    int area = *(int *)shape ? r->width * r->height : 3 * c->radius * c->radius;
    free(shape);
    return area;
}

CASE int both_still_named(int first)
{
    struct circle *a = calloc(1, sizeof *a); /* { dg-optimized {moved to the stack} } */
    struct circle *b = calloc(1, sizeof *b); /* { dg-optimized {moved to the stack} } */
    if (!a || !b)
        abort();
    struct circle *chosen = first ? a : b;
    chosen->radius = 7;
    int result = a->radius * 10 + b->radius;
    free(a);
    free(b);
    return result;
}

int main(void)
{
    EXPECT(either_branch(1, 3) == 507, 0);
    EXPECT(either_branch(0, 3) == 3, 0);
    EXPECT(either_type(1, 4) == 48, 0);
    EXPECT(either_type(0, 4) == 20, 0);
    EXPECT(both_still_named(1) == 70, 0);
    EXPECT(both_still_named(0) == 7, 0);
}

/* { dg-final { no-heap-call } } */
/* { dg-final { no-stack-slot either_branch } } */
/* { dg-final { no-stack-slot either_type } } */
