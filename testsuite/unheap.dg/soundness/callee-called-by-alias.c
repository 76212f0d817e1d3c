/* A callee that is called by an alias still receives the pool. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

/* The C library's free takes a block of a pool for one of its own. */
static __attribute__((noipa)) int is_on_stack(const void *block)
{
    return (size_t)block - (size_t)__builtin_frame_address(0) + (1 << 20) < 2 << 20;
}

NOINLINE void drop(char *text)
{
    free(text);
}
void release(char *text) __attribute__((alias("drop")));

NOINLINE char *make(size_t size)
{
    return calloc(size, 1);
}
char *create(size_t size) __attribute__((alias("make")));

NOINLINE size_t middle(char *text)
{
    size_t length = strlen(text);
    release(text);
    return length;
}

__attribute__((noipa)) size_t owner(size_t size)
{
    char *text = create(size); /* { dg-rewritten {stack buffer} } */
    memset(text, 'a', size - 1);
    return middle(text);
}

int main(void)
{
    return owner(20) != 19 || is_on_stack(malloc(20));
}
