/* The destructor keeps a few nodes for next time. */
#include "../rewrite/support/probe.h"

struct cell { struct cell *next; long value; };
static struct cell *spare;
static int spare_count;

static struct cell *cell_new(long value, struct cell *next)
{
    struct cell *c = spare;
    if (c)
        spare = c->next, spare_count--;
    else
        c = malloc(sizeof *c);
    *c = (struct cell){next, value};
    return c;
}

static void cell_free(struct cell *c)
{
    if (spare_count < 2)
        c->next = spare, spare = c, spare_count++;
    else
        free(c);
}

CASE long sum_to(int count)
{
    struct cell *head = NULL;
    long sum = 0;
    while (count)
        head = cell_new(count--, head); /* { dg-refused {global 'spare'} } */
    scribble();
    for (struct cell *next; head; head = next) {
        next = head->next;
        sum += head->value;
        cell_free(head);
    }
    return sum;
}

/* The same list, with no cache. */
CASE long sum_afresh(int count)
{
    struct cell *head = NULL;
    long sum = 0;
    while (count) {
        struct cell *c = malloc(sizeof *c); /* { dg-rewritten {stack region} } */
        *c = (struct cell){head, count--};
        head = c;
    }
    for (struct cell *next; head; head = next) {
        next = head->next;
        sum += head->value;
        free(head);
    }
    return sum;
}

int main(void)
{
    CHECK(sum_afresh(8) == 36);
    for (int i = 1; i < 9; i++) {
        CHECK(sum_to(i) == i * (i + 1) / 2);
        scribble();
    }
    free(spare->next);
    free(spare);
}
