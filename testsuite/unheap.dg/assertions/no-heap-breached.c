/* A breach of UNHEAP_NO_HEAP fails the build, and leads to the allocation. */
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

void *cache;

static __attribute__((noinline)) void remember(void)
{
    void *block = malloc(8); /* { dg-note {} } */
    cache = block; /* { dg-note {the global 'cache'} } */
}

UNHEAP_NO_HEAP int in_callee(void) /* { dg-error {'in_callee'} } */
{
    remember(); /* { dg-note {'remember'} } */
    return 1;
}

/* A buffer still falls back to the heap. */
UNHEAP_NO_HEAP size_t may_fall_back(const char *text) /* { dg-error {'may_fall_back'} } */
{
    char *copy = strdup(text);
    copy[1] = '\0';
    size_t length = strlen(copy);
    free(copy);
    return length;
}

UNHEAP_NO_HEAP void unknown_callee(void (*callback)(void)) /* { dg-error {'unknown_callee'} } */
{
    callback();
}

/* Inlining does not lose the assertion. */
static UNHEAP_NO_HEAP void inlined(void) /* { dg-error {'inlined'} } */
{
    cache = malloc(16);
}

void caller(void)
{
    inlined();
}
