/* A pool beneath other checked frames takes a part of what is left, until too little is. */
/* { dg-additional-options "-fplugin-arg-unheap-stack-budget=32768" } */
#include "support/probe.h"

struct node { struct node *next; long number; };

static NOINLINE struct node *push(struct node *next, long number)
{
    struct node *node = malloc(sizeof *node);
    if (!node)
        abort();
    *node = (struct node){next, number};
    return node;
}

/* Each level has a region of 8 KiB, so only two would fit whole. */
CASE long descend(int depth, int nodes)
{
    struct node *list = NULL;
    for (int i = 0; i < nodes; i++)
        list = push(list, 1);
    long sum = depth > 1 ? descend((int)opaque(depth - 1), nodes) : 0;
    for (struct node *next; list; list = next) {
        next = list->next;
        sum += list->number;
        free(list);
    }
    return opaque(sum) + 1;
}

int main(void)
{
    EXPECT(descend(4, 3) == 16, 0);
    EXPECT_BETWEEN(descend(4, 200) == 804, 200, 600);
    EXPECT_BETWEEN(descend(100, 3) == 400, 200, 288);
}
