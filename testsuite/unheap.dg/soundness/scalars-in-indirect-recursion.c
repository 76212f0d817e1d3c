/* Scalars that no call crosses still spill, and a recursion through a pointer multiplies that. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

struct page {
    long count;
    char text[800];
};

__attribute__((used)) struct page from, to;
static volatile long result;
long (*volatile again)(long);

NOINLINE long descend(long depth)
{
    struct page *page = malloc(sizeof *page); /* { dg-rewritten {moved to the stack} } */
    if (!page)
        abort();
    *page = from;
    page->count += depth;
    from.text[depth % 800]++;
    to = *page;
    free(page);
    /* No tail call, which would keep the block on the heap. */
    return result = depth ? again(depth - 1) ^ depth : 0;
}

int main(void)
{
    again = descend;
    return descend(20003) != 0;
}
