/* Under -fsplit-stack, an alloca that does not fit its segment becomes a malloc that is never freed. */
/* { dg-do run } */
/* { dg-additional-options "-fsplit-stack -pthread -Wno-deprecated-declarations" } */
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void nothing(void) {}
void (*volatile callback)(void) = nothing;

__attribute__((noinline)) static int work(int n)
{
    char *a = malloc(n), *b = malloc(n), *c = malloc(n); /* { dg-refused {stands down under -fsplit-stack} } */
    if (!a || !b || !c)
        abort();
    memset(a, 1, n);
    memset(b, 2, n);
    memset(c, 3, n);
    callback();
    int r = a[n / 2] + b[n / 3] + c[n / 4];
    free(a);
    free(b);
    free(c);
    return r;
}

static size_t most;

__attribute__((noinline)) static int at_depth(int depth, int n)
{
    volatile char pad[500];
    pad[0] = 0;
    if (depth)
        return at_depth(depth - 1, n) + pad[0];
    for (int i = 0; i < 2000; i++)
        work(n);
    if ((size_t)mallinfo().uordblks > most)
        most = mallinfo().uordblks;
    return 0;
}

static void *run(void *n)
{
    for (int depth = 0; depth < 40; depth++)
        at_depth(depth, *(int *)n);
    return 0;
}

int main(int argc, char **argv)
{
    pthread_t thread;
    int n = 99 + argc;
    pthread_create(&thread, 0, run, &n);
    pthread_join(thread, 0);
    printf("heap in use: %zu\n", most);
    return most > 1 << 20;
}
