/* A store to a block that is then freed is dropped in a pool, as it is on the heap. Others stay. */
#include "support/probe.h"

struct link { struct link *next; long key; };

static NOINLINE struct link *push(struct link *next, long key)
{
    struct link *link = malloc(sizeof *link);
    if (!link)
        abort();
    *link = (struct link){next, key};
    return link;
}

static NOINLINE struct link *pop(struct link *link)
{
    struct link *next = link->next;
    if (next)
        next->key += 0x6262;
    link->key = 0x5151;
    free(link);
    return next;
}

CASE long sum(int count)
{
    struct link *list = NULL;
    long total = 0;
    while (count--)
        list = push(list, 1);
    for (; list; list = pop(list))
        total += list->key;
    return total;
}

int main(void)
{
    EXPECT(sum(3) == 3 + 2 * 0x6262, 0);
}

/* { dg-final { scan-dump-not optimized {= 20817;} } } */
/* { dg-final { scan-dump optimized {\+ 25186;} } } */
