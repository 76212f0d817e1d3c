/* A local list is mostly freed, but its tail may be joined to one that lives longer. */
#include "../rewrite/support/probe.h"

struct node { struct node *next; int value; };

static NOINLINE struct node *push(struct node *next, int value)
{
    struct node *n = malloc(sizeof *n);
    *n = (struct node){next, value};
    return n;
}

static NOINLINE int drain(struct node *n)
{
    if (!n)
        return 0;
    int sum = n->value + drain(n->next);
    free(n);
    return sum;
}

static NOINLINE void collect(struct node *anchor, int count)
{
    struct node *work = NULL;
    for (int i = 0; i < count; i++)
        work = push(work, i); /* { dg-rewritten {caller's stack region} } */
    if (count > 3) {
        anchor->next = work->next->next;
        work->next->next = NULL;
    }
    drain(work);
}

int main(void)
{
    struct node *anchor = push(NULL, 100);
    collect(anchor, opaque(3));
    collect(anchor, opaque(6)); /* { dg-rewritten {stack region} } */
    scribble();
    CHECK(drain(anchor) == 106);
}
