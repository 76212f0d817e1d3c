/* UNHEAP_MUST_REMOVE keeps its argument's type, and leaves no trace. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

struct counter { long sum, steps; };

static struct counter *counter_new(void)
{
    struct counter *c = calloc(1, sizeof *c);
    if (!c)
        abort();
    return c;
}

__attribute__((noipa)) long triangle(int steps)
{
    __auto_type c = UNHEAP_MUST_REMOVE(counter_new());
    while (c->steps < steps)
        c->sum += ++c->steps;
    long sum = c->sum;
    free(c);
    return sum;
}

__attribute__((noipa)) size_t doubled(const char *word)
{
    char *text = UNHEAP_MUST_REMOVE(malloc(64));
    if (!text)
        abort();
    size_t length = strlen(strcat(strcpy(text, word), word));
    free(text);
    return length;
}

int main(void)
{
    return triangle(4) != 10 || doubled("abc") != 6;
}

/* { dg-final { heap-allocations 0 } } */
/* { dg-final { no-stack-slot triangle } } */
/* { dg-final { scan-dump-not optimized {unheap_must_remove_ \(} doubled } } */
