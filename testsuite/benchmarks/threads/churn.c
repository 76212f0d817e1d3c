/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Long-lived threads that share no block. */
#include "workload.h"

enum { THREADS = 4, LIVE_BLOCKS = 1024, REPLACEMENTS = 3000000 };

static void *work(void *argument)
{
    struct worker *worker = argument;
    uint64_t *blocks[LIVE_BLOCKS];
    worker->checksum = churn(blocks, LIVE_BLOCKS, REPLACEMENTS, worker->seed);
    return NULL;
}

uint64_t run_workload(void)
{
    struct worker workers[THREADS];
    uint64_t checksum = 0;
    for (int i = 0; i < THREADS; i++)
        start_worker(&workers[i], work, i);
    for (int i = 0; i < THREADS; i++)
        checksum += finish_worker(&workers[i]);
    return checksum;
}
