/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Threads that end so soon that setting up and emptying a thread's cache matters. */
#include "workload.h"

enum { WAVES = 1500, THREADS_PER_WAVE = 4, LIVE_BLOCKS = 64, REPLACEMENTS = 136 };

static void *work(void *argument)
{
    struct worker *worker = argument;
    uint64_t *blocks[LIVE_BLOCKS];
    worker->checksum = churn(blocks, LIVE_BLOCKS, REPLACEMENTS, worker->seed);
    return NULL;
}

uint64_t run_workload(void)
{
    uint64_t checksum = 0;
    for (int wave = 0; wave < WAVES; wave++) {
        struct worker workers[THREADS_PER_WAVE];
        for (int i = 0; i < THREADS_PER_WAVE; i++)
            start_worker(&workers[i], work, wave * THREADS_PER_WAVE + i);
        for (int i = 0; i < THREADS_PER_WAVE; i++)
            checksum += finish_worker(&workers[i]);
    }
    return checksum;
}
