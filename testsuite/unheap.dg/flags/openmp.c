/* A block inside a parallel loop is private to its thread; one that a task takes along outlives its frame. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp -fplugin-arg-unheap-remarks=optimized" } */
#include <stdlib.h>

static volatile int size = 16;
static long from_tasks;

static __attribute__((noinline)) void start_task(int value)
{
    int *shared = calloc(16, sizeof *shared);
    shared[size - 1] = value;
#pragma omp task firstprivate(shared)
    {
#pragma omp atomic
        from_tasks += shared[size - 1];
        free(shared);
    }
}

int main(void)
{
    long sum = 0;
#pragma omp parallel for reduction(+ : sum) num_threads(3)
    for (int i = 0; i < 1000; i++) {
        int *own = calloc(16, sizeof *own); /* { dg-optimized "moved to the stack" } */
        own[i % size] = i;
        sum += own[(i + 16) % size];
        free(own);
    }
#pragma omp parallel num_threads(3)
#pragma omp single
    for (int i = 0; i < 100; i++)
        start_task(i);
    return sum != 499500 || from_tasks != 4950;
}
