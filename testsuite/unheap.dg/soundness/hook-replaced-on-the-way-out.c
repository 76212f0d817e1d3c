/* A callee that never returns can still replace a hook and then call it. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

/* The C library's free takes a block of a pool for one of its own. */
static __attribute__((noipa)) int is_on_stack(const void *block)
{
    return (size_t)block - (size_t)__builtin_frame_address(0) + (1 << 20) < 2 << 20;
}

static struct {
    void *(*allocate)(size_t);
    void (*release)(void *);
} hooks = {malloc, free};

static __attribute__((noipa)) void checked_free(void *block)
{
    if (is_on_stack(block))
        abort();
    free(block);
}

static NOINLINE __attribute__((noreturn)) void finish(char *text)
{
    hooks.release = checked_free;
    __builtin_printf("%s", text);
    for (volatile int once = 1; once; once = 0)
        hooks.release(text);
    exit(0);
}

__attribute__((noipa)) void owner(size_t size)
{
    char *text = malloc(size); /* { dg-refused {hook that may be replaced} } */
    if (!text)
        abort();
    memset(text, 0, size);
    if (size > 10)
        finish(text);
    hooks.release(text);
}

/* Nothing beneath this one replaces a hook. */
__attribute__((noipa)) int undisturbed(size_t bytes)
{
    char *block = hooks.allocate(bytes); /* { dg-rewritten {stack buffer} } */
    if (!block)
        abort();
    memset(block, 1, bytes);
    block[bytes / 3] = 2;
    int result = block[bytes / 2];
    hooks.release(block);
    return result;
}

int main(void)
{
    if (undisturbed(40) != 1)
        abort();
    owner(20);
    return 1;
}
