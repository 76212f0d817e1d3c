/* Threads that run together free each other's blocks, of small and medium sizes. */
#include "hazard.h"

#include <pthread.h>

enum { THREADS = 3, SLOTS = 64 };

static size_t *slots[SLOTS];

static void discard(size_t *block)
{
    CHECK(!block || holds(block + 1, *block, *block));
    free(block);
}

static void *swap_blocks(void *seed)
{
    uint64_t random = (uintptr_t)seed;
    for (int i = 0; i < 10000; i++) {
        random = random * 6364136223846793005u + 1;
        size_t size = (random >> 40) % (i % 16 ? 120 : 3000);
        size_t *block = malloc(sizeof *block + size);
        *block = size;
        fill(block + 1, size, size);
        discard(__atomic_exchange_n(&slots[(random >> 30) % SLOTS], block, __ATOMIC_ACQ_REL));
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    for (long i = 0; i < THREADS; i++)
        CHECK(!pthread_create(&threads[i], NULL, swap_blocks, (void *)i));
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < SLOTS; i++)
        discard(slots[i]);
    return 0;
}
