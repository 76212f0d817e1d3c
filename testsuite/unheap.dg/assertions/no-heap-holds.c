/* UNHEAP_NO_HEAP is silent when nothing is left, also of the callees' allocations. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

static __attribute__((noinline)) int distinct(const char *text)
{
    char *seen = calloc(256, 1);
    if (!seen)
        abort();
    int count = 0;
    for (; *text; text++)
        count += !seen[(unsigned char)*text]++;
    free(seen);
    return count;
}

static __attribute__((noinline)) int depth(const char *text)
{
    return *text ? 2 * depth(text + 1) % 7 : 1;
}

UNHEAP_NO_HEAP int measure(const char *text)
{
    return distinct(text) + strlen(text) + depth(text);
}

/* Small enough to be inlined into a caller that does allocate. */
static UNHEAP_NO_HEAP int twice(int value)
{
    return 2 * value;
}

void *volatile kept;

int main(void)
{
    const char *volatile text = "hello";
    kept = malloc(twice(measure(text)));
    return measure(text) != 4 + 5 + 4;
}

/* { dg-final { heap-allocations 1 } } */
