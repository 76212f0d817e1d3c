/* GCC makes an internal call of this builtin, which still replaces the hook. */
/* { dg-do run } */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void *(*alloc_hook)(size_t) = malloc;
void (*free_hook)(void *) = free;
static void checking_free(void *p)
{
    if ((uintptr_t)p > (uintptr_t)__builtin_frame_address(0)) {
        puts("stack address reached free");
        exit(1);
    }
    free(p);
}
__attribute__((noinline)) int work(int n)
{
    char *p = alloc_hook(n); /* { dg-refused {hook that may be replaced} } */
    if (!p)
        return -1;
    memset(p, 1, n);
    void (*expected)(void *) = free;
    __atomic_compare_exchange_n(&free_hook, &expected, checking_free, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    int r = p[n / 2];
    free_hook(p);
    return r;
}
volatile int size = 40;
/* Nothing beneath this one replaces a hook. */
__attribute__((noipa)) int undisturbed(size_t bytes)
{
    char *block = alloc_hook(bytes); /* { dg-rewritten {stack buffer} } */
    if (!block)
        abort();
    memset(block, 1, bytes);
    block[bytes / 3] = 2;
    int result = block[bytes / 2];
    free_hook(block);
    return result;
}

int main(void)
{
    if (undisturbed(40) != 1)
        abort();
    return work(size) != 1;
}
