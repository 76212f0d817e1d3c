/* While one call's list is half built, a callback calls the same function again, and the builder alone. */
#include "../rewrite/support/probe.h"

struct node { struct node *next; int value; };

NOINLINE struct node *build(int count, void (*progress)(int))
{
    struct node *head = NULL;
    for (int i = 1; i <= count; i++) {
        struct node *n = malloc(sizeof *n);
        *n = (struct node){head, i};
        head = n;
        progress(count - 1);
    }
    return head;
}

NOINLINE int drain(struct node *n)
{
    int sum = 0;
    for (struct node *next; n; n = next) {
        next = n->next;
        sum += n->value;
        free(n);
    }
    return sum;
}

static void again(int count)
{
    struct node *(*volatile unknown_build)(int, void (*)(int)) = build;
    CHECK(drain(build(count, again)) == count * (count + 1) / 2); /* { dg-rewritten {stack region} } */
    if (count == 2 && !published)
        published = unknown_build(1, again);
}

int main(void)
{
    again(opaque(6));
    scribble();
    CHECK(drain(published) == 1);
}
