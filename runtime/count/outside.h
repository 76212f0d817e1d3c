/* SPDX-License-Identifier: 0BSD */
/* What uncounted code allocates. It counts against the innermost call that counted code is making on the same
   thread. Its blocks are not followed to their free. */
#ifndef UNHEAP_OUTSIDE_H
#define UNHEAP_OUTSIDE_H

#include "ledger.h"

#pragma GCC visibility push(hidden)

/* The id of the site that stands for no call. */
enum { NO_CALL_ID = 0 };

/* Whether all of the process's allocations pass through libunheap. If not, those that do are left out too. */
extern atomic_bool unheap_sees_outside;

/* What this thread is asking the allocator for. */
enum request {
    REQUEST_NONE,
    REQUEST_COUNTED, /* So what the allocator asks of itself for it is not. */
    REQUEST_REHEARSED,
};

/* Volatile, since GCC takes it that strdup reads no variable. */
extern FAST_THREAD_LOCAL volatile enum request unheap_request;

void unheap_count_outside(size_t size);

/* The last of those allocations in the call that has just been left, if it made any, counts at a site
 * instead.
 */
void unheap_take_back_outside(void);

#pragma GCC visibility pop

#endif
