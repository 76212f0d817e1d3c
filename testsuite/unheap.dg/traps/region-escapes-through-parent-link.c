/* Only the root is handed to a callee, which reaches a leaf by a long walk and keeps its parent. */
#include "../rewrite/support/probe.h"

struct node { struct node *parent, *child[2]; int depth; };

static NOINLINE struct node *build(struct node *parent, int depth)
{
    struct node *n = calloc(1, sizeof *n);
    n->parent = parent;
    n->depth = depth;
    for (int side = 0; depth && side < 2; side++)
        n->child[side] = build(n, depth - 1);
    return n;
}

static NOINLINE void detach_twig(struct node *n)
{
    while (n->child[1])
        n = n->child[1];
    n->parent->parent->child[1] = NULL;
    published = n->parent;
}

static NOINLINE int destroy(struct node *n)
{
    int count = n ? 1 + destroy(n->child[0]) + destroy(n->child[1]) : 0;
    free(n);
    return count;
}

CASE int grow_and_prune(int depth)
{
    struct node *root = build(NULL, depth);
    detach_twig(root);
    return destroy(root);
}

CASE int grow_only(int depth)
{
    return destroy(build(NULL, depth)); /* { dg-rewritten {stack region} } */
}

int main(void)
{
    CHECK(grow_only(4) == 31);
    CHECK(grow_and_prune(4) == 28);
    scribble();
    CHECK(destroy(published) == 3);
}
