/* A function that never returns replaces the hook, and jumps back to a frame beneath the owner. */
/* { dg-do run } */
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

static void *(*allocate)(size_t) = malloc;
static void (*release)(void *) = free;
static jmp_buf back;

static void checked_free(void *block)
{
    if ((size_t)block - (size_t)__builtin_frame_address(0) < 8192)
        abort();
    free(block);
}

static __attribute__((noinline, noreturn)) void give_up(void)
{
    release = checked_free;
    longjmp(back, 1);
}

static __attribute__((noinline)) void attempt(void)
{
    if (!setjmp(back))
        give_up();
}

__attribute__((noipa)) int owner(size_t size)
{
    char *block = allocate(size); /* { dg-refused {hook that may be replaced} } */
    if (!block)
        abort();
    memset(block, 1, size);
    attempt();
    int result = block[size / 2];
    release(block);
    return result;
}

void set_allocator(void *(*other)(size_t))
{
    allocate = other;
}

/* Nothing beneath this one replaces a hook. */
__attribute__((noipa)) int undisturbed(size_t bytes)
{
    char *block = allocate(bytes); /* { dg-rewritten {stack buffer} } */
    if (!block)
        abort();
    memset(block, 1, bytes);
    block[bytes / 3] = 2;
    int result = block[bytes / 2];
    release(block);
    return result;
}

int main(void)
{
    if (undisturbed(40) != 1)
        abort();
    return owner(40) != 1;
}
