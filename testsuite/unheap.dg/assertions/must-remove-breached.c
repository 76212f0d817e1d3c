/* An allocation that stays fails the build with its chain; its unmarked neighbour does not. */
#include <stdlib.h>
#include <unheap.h>

void *cache, *other;

__attribute__((noinline)) void remember(void *block)
{
    cache = block; /* { dg-note {the global 'cache'} } */
}

void kept(void)
{
    other = malloc(8);
    void *block = UNHEAP_MUST_REMOVE(malloc(8)); /* { dg-error {} } */
    remember(block); /* { dg-note {passed to 'remember' as argument 1} } */
}

/* { dg-final { scan-messages-times error: 1 } } */
