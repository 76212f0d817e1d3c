/* A barrier or a wait runs pending tasks, one of which replaces a hook. */
/* { dg-do run } */
/* { dg-additional-options "-fopenmp" } */
#include <stdlib.h>
#include <string.h>

static void *(*allocate)(size_t) = malloc;
static void (*release)(void *) = free;
static int seen;

static void checked_free(void *block)
{
    if ((size_t)block - (size_t)__builtin_frame_address(0) < 65536)
        abort();
    seen++;
    free(block);
}

#define WORK(name, wait)                          \
    __attribute__((noipa)) int name(size_t size)  \
    {                                             \
        char *block = allocate(size);             \
        if (!block)                               \
            abort();                              \
        memset(block, 1, size);                   \
        block[size / 3] = 2;                      \
        wait;                                     \
        int result = block[size / 2];             \
        release(block);                           \
        return result;                            \
    }

WORK(undisturbed, (void)0) /* { dg-rewritten {stack buffer} } */
WORK(at_a_barrier, _Pragma("omp barrier")) /* { dg-refused {hook that may be replaced} } */
WORK(waits_for_tasks, _Pragma("omp taskwait")) /* { dg-refused {hook that may be replaced} } */

void set_allocator(void *(*other)(size_t))
{
    allocate = other;
}

static void check(int (*work)(size_t))
{
    release = free;
#pragma omp parallel num_threads(1)
    {
#pragma omp task
        release = checked_free;
        if (work(40) != 1)
            abort();
    }
}

int main(void)
{
    check(undisturbed);
    seen = 0;
    check(at_a_barrier);
    check(waits_for_tasks);
    return seen != 2;
}
