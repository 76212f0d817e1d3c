/* SPDX-License-Identifier: GPL-3.0-or-later */
#ifndef WORKLOAD_H
#define WORKLOAD_H
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

/* Returns a checksum that does not depend on how the threads were scheduled. */
uint64_t run_workload(void);

/* In main.c, and opaque even to LTO, so that a block given to it stays on the heap. */
extern void (*volatile escape)(void *block);

static inline uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return *state >> 32;
}

/* Most blocks have 16 to 128 bytes, and one in sixteen up to 1 KiB. */
static inline uint64_t *new_block(uint64_t *random_state)
{
    uint32_t random = next_random(random_state);
    uint64_t *block = malloc(16 + (random >> 4) % (random % 16 ? 113 : 1009));
    if (!block)
        abort();
    *block = random;
    escape(block);
    return block;
}

static inline uint64_t consume_block(uint64_t *block)
{
    uint64_t value = *block;
    free(block);
    return value;
}

struct worker {
    pthread_t thread;
    uint64_t seed, checksum;
};

static inline void start_worker(struct worker *worker, void *(*work)(void *worker), uint64_t seed)
{
    worker->seed = seed;
    if (pthread_create(&worker->thread, NULL, work, worker))
        abort();
}

static inline uint64_t finish_worker(struct worker *worker)
{
    if (pthread_join(worker->thread, NULL))
        abort();
    return worker->checksum;
}

/* Keeps COUNT blocks alive while it replaces random ones, then frees them all. */
static inline uint64_t churn(uint64_t **blocks, int count, int replacements, uint64_t random_state)
{
    uint64_t checksum = 0;
    for (int i = 0; i < count; i++)
        blocks[i] = new_block(&random_state);
    for (int i = 0; i < replacements; i++) {
        uint64_t **replaced = &blocks[next_random(&random_state) % count];
        checksum += consume_block(*replaced);
        *replaced = new_block(&random_state);
    }
    for (int i = 0; i < count; i++)
        checksum += consume_block(blocks[i]);
    return checksum;
}

#endif
