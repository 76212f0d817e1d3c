/* A wait runs other tasks, though GCC calls it a leaf. So `finish` is on the stack many times, and must check its
   depth. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) static int finish(int n)
{
    char *a = malloc(2000), *b = malloc(2000); /* { dg-rewritten {moved to the stack} } */
    if (!a || !b)
        abort();
    memset(a, 1, 2000);
    memset(b, 1, 2000);
    a[n % 1999] = 2;
    b[n % 1997] = 2;
#pragma omp taskwait
    int r = a[n % 1000] + b[n % 1001];
    free(a);
    free(b);
    return r;
}

int total;

__attribute__((noinline)) static void node(int n)
{
    if (n) {
#pragma omp task
        node(n - 1);
    }
    int r = finish(n);
#pragma omp atomic
    total += r;
}

static void *run(void *unused)
{
#pragma omp parallel num_threads(1)
    node(60);
    return unused;
}

int main(void)
{
    pthread_attr_t small;
    pthread_t thread;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 << 10);
    pthread_create(&thread, &small, run, 0);
    pthread_join(thread, 0);
    return total != 244;
}
