/* SPDX-License-Identifier: 0BSD */
#include "events.h"

/* True until start-up has looked, for the allocations that come before it. */
bool unheap_profiling = true;

void unheap_count_free(uint32_t index)
{
    struct tally *tally = index ? unheap_tally(index) : NULL;
    if (tally)
        count_release(tally, index);
}

void unheap_free_slowly(void *block, free_function *release)
{
    unheap_count_free(disown(block));
    release(block);
}

void unheap_own(uintptr_t address, uint32_t index)
{
    owner_entry *entry = unheap_add_owner(address);
    if (!entry)
        return;
    unheap_count_free(*entry); /* The address is in use again, so any earlier block there was freed unseen. */
    atomic_store_explicit(entry, index, memory_order_relaxed);
}
