/* A list is built and torn down in one function, except for one node, found
   only by following links, which is unlinked and returned. */
#include "hazard.h"

struct node {
    struct node *next;
    long value;
};

static NOINLINE struct node *pick(int n, long wanted)
{
    struct node *head = NULL, *found = NULL;
    for (int i = 0; i < n; i++) {
        struct node *x = malloc(sizeof *x);
        *x = (struct node){head, i};
        head = x;
    }
    for (struct node *x = head; x->next; x = x->next)
        if (x->next->value == wanted) {
            found = x->next;
            x->next = found->next;
            break;
        }
    while (head) {
        struct node *next = head->next;
        free(head);
        head = next;
    }
    return found;
}

int main(void)
{
    struct node *x = pick(opaque(12), opaque(3));
    scribble();
    CHECK(x && x->value == 3);
    free(x);
}
