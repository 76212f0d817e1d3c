/* A request of the buffer's size fits, and one of a byte more goes to the heap. */
/* { dg-do run } */
/* { dg-additional-options "-fplugin-arg-unheap-max-slot=256" } */
#include <stdlib.h>
#include <string.h>

static volatile size_t first;

static __attribute__((noipa)) int scratch(size_t size)
{
    char *bytes = malloc(size); /* { dg-optimized {uses a stack buffer of 256 bytes} } */
    memset(bytes, 1, size);
    int byte = bytes[first];
    free(bytes);
    return byte;
}

int main(void)
{
    return scratch(256) + scratch(257) != 2;
}

/* { dg-final { heap-allocations 1 } } */
