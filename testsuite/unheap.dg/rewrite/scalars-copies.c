/* Whole structs are copied into, out of and between replaced objects. */
#include "support/probe.h"

struct point { int x, y; };
struct box { struct point low, high; char label; };

CASE void grow(const struct box *from, struct box *to, int steps)
{
    struct box *b = malloc(sizeof *b); /* { dg-optimized {replaced by ... scalars} } */
    if (!b)
        abort();
    *b = *from;
    while (steps--) {
        b->low.x--;
        b->high.y += b->high.x;
    }
    *to = *b;
    free(b);
}

CASE int undo_odd_steps(int steps)
{
    struct box *now = calloc(1, sizeof *now); /* { dg-optimized {replaced by ... scalar} } */
    struct box *saved = malloc(sizeof *saved); /* { dg-optimized {replaced by ... scalar} } */
    if (!now || !saved)
        abort();
    for (int i = 0; i < steps; i++) {
        *saved = *now;
        now->high.x += i;
        now->low = now->high;
        if (i & 1)
            *now = *saved;
    }
    int result = now->low.x;
    free(saved);
    free(now);
    return result;
}

static NOINLINE struct point mirrored(struct point p)
{
    return (struct point){p.y + 1, p.x};
}

CASE int passed_by_value(int steps)
{
    struct point *p = calloc(1, sizeof *p); /* { dg-optimized {is NoEscape} } */
    if (!p)
        abort();
    while (steps--)
        *p = mirrored(*p);
    int result = p->x * 10 + p->y;
    free(p);
    return result;
}

struct holder { int *cell; long padding[3]; };
struct holder global_holder;

/* The copy carries the inner pointer away, but not the outer one. */
CASE void copy_gives_away_field(int steps)
{
    struct holder *h = calloc(1, sizeof *h); /* { dg-optimized {is NoEscape} } */
    if (!h)
        abort();
    h->cell = calloc(1, sizeof *h->cell); /* { dg-missed {stays on the heap} } */
    while (steps--)
        h->padding[1] += steps;
    global_holder = *h;
    free(h);
}

int main(void)
{
    struct box from = {{1, 2}, {3, 4}, 'b'}, to;
    EXPECT((grow(&from, &to, 2), to.low.x == -1 && to.low.y == 2 && to.high.y == 10 && to.label == 'b'), 0);
    EXPECT(undo_odd_steps(6) == 6, 0);
    EXPECT(passed_by_value(5) == 32, 0);
    EXPECT((copy_gives_away_field(4), published = global_holder.cell, global_holder.padding[1] == 6), 1);
}

/* { dg-final { no-heap-call grow } } */
/* { dg-final { no-heap-call undo_odd_steps } } */
