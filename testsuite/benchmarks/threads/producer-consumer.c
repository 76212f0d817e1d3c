/* SPDX-License-Identifier: GPL-3.0-or-later */
/* One thread allocates every block, and another frees it. */
#include "workload.h"
#include <semaphore.h>

/* Blocks travel in batches, so that the time is the allocator's and not the queue's. */
enum { BATCHES = 6000, BATCH_SIZE = 512, QUEUE_LENGTH = 8 };

static uint64_t *queue[QUEUE_LENGTH][BATCH_SIZE];
static sem_t empty_batches, full_batches;

static void wait_for(sem_t *batches)
{
    if (sem_wait(batches))
        abort();
}

static void *consume(void *argument)
{
    uint64_t checksum = 0;
    for (int batch = 0; batch < BATCHES; batch++) {
        wait_for(&full_batches);
        for (int i = 0; i < BATCH_SIZE; i++)
            checksum += consume_block(queue[batch % QUEUE_LENGTH][i]);
        sem_post(&empty_batches);
    }
    ((struct worker *)argument)->checksum = checksum;
    return NULL;
}

static void produce(void)
{
    uint64_t random_state = 1;
    for (int batch = 0; batch < BATCHES; batch++) {
        wait_for(&empty_batches);
        for (int i = 0; i < BATCH_SIZE; i++)
            queue[batch % QUEUE_LENGTH][i] = new_block(&random_state);
        sem_post(&full_batches);
    }
}

uint64_t run_workload(void)
{
    struct worker consumer;
    sem_init(&empty_batches, 0, QUEUE_LENGTH);
    sem_init(&full_batches, 0, 0);
    start_worker(&consumer, consume, 0);
    produce();
    return finish_worker(&consumer);
}
