/* A function that never returns can still come back, to a cleanup. */
/* { dg-do run } */
/* { dg-options "-O2 -fexceptions -pthread" } */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void *(*alloc_hook)(size_t) = malloc;
void (*free_hook)(void *) = free;
static void checking_free(void *p)
{
    if ((uintptr_t)p - (uintptr_t)__builtin_frame_address(0) < 8192) {
        puts("stack address reached free");
        exit(1);
    }
    free(p);
}
__attribute__((noinline, noreturn)) static void quit(void)
{
    free_hook = checking_free;
    pthread_exit(NULL);
}
static inline __attribute__((always_inline)) void drop(char **p)
{
    free_hook(*p);
}
volatile int size = 40, sink;
static void *work(void *arg)
{
    int n = size;
    __attribute__((cleanup(drop))) char *p = alloc_hook(n); /* { dg-refused {hook that may be replaced} } */
    if (!p)
        return arg;
    memset(p, 1, n);
    sink = p[n / 2];
    if (size)
        quit();
    return arg;
}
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
    pthread_t t;
    pthread_create(&t, NULL, work, NULL);
    return pthread_join(t, NULL);
}
