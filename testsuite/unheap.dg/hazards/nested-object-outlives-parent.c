/* The destructor frees parent and child, but the child has been detached, or
   carried off in a by-value copy of the parent, and lives on. */
#include "hazard.h"

struct parent {
    long id;
    char *child;
};

static struct parent *parent_new(int seed)
{
    struct parent *p = malloc(sizeof *p);
    p->id = seed;
    p->child = malloc(32);
    fill(p->child, 32, seed);
    return p;
}

static void parent_free(struct parent *p)
{
    free(p->child);
    free(p);
}

static NOINLINE struct parent extract(int seed)
{
    struct parent *p = parent_new(seed), copy = {0};
    if (seed) {
        copy = *p;
        p->child = NULL;
    }
    parent_free(p);
    return copy;
}

int main(void)
{
    CHECK(!extract(opaque(0)).child);
    struct parent p = extract(opaque(6));
    scribble();
    CHECK(p.id == 6 && holds(p.child, 32, 6));
    free(p.child);
}
