/* An atomic operation may be how another thread's change of a hook arrives. */
#include <stdlib.h>

static void *(*allocate)(size_t) = malloc;
static void (*release)(void *) = free;
int ready;

void set_hooks(void *(*new_allocate)(size_t), void (*new_release)(void *))
{
    allocate = new_allocate;
    release = new_release;
    __atomic_store_n(&ready, 1, __ATOMIC_RELEASE);
}

#define WORK(name, wait)              \
    int name(size_t size)             \
    {                                 \
        char *block = allocate(size); \
        block[size / 2] = 1;          \
        wait;                         \
        int result = block[size / 3]; \
        release(block);               \
        return result;                \
    }

WORK(undisturbed, (void)0) /* { dg-rewritten {stack buffer} } */
WORK(waits, while (!__atomic_load_n(&ready, __ATOMIC_ACQUIRE))) /* { dg-refused {hook that may be replaced} } */
