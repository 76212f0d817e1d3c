/* After escaping on a rare path the object is still one object: an interior
   pointer taken earlier, the local name and both published names agree. */
#include "hazard.h"

struct pair {
    long a, b;
};
static struct pair *first, *second;

static NOINLINE void bump(void)
{
    if (first)
        first->a += 100;
}

static NOINLINE long run(int once, int twice)
{
    struct pair *p = malloc(sizeof *p);
    long *inner = &p->b;
    p->a = 1, p->b = 2;
    if (__builtin_expect(once, 0))
        first = p;
    *inner += 10;
    bump();
    if (__builtin_expect(twice, 0))
        second = p;
    p->a += 1000;
    long r = p->a + p->b;
    if (!once && !twice)
        free(p);
    return r;
}

int main(void)
{
    CHECK(run(opaque(0), opaque(0)) == 1013);
    CHECK(run(opaque(1), opaque(1)) == 1113);
    scribble();
    CHECK(first == second && first->a == 1101 && first->b == 12);
    free(first);
}
