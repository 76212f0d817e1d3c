/* SPDX-License-Identifier: 0BSD */
/* What happens to the counts when a block is allocated or freed. The hot paths make no call but a last jump,
   and so save no registers: whatever needs setting up first goes to a slow path that does it all. */
#ifndef UNHEAP_EVENTS_H
#define UNHEAP_EVENTS_H

#include "ledger.h"
#include "owners.h"

#include <sys/single_threaded.h>

#pragma GCC visibility push(hidden)

#define HOT_PATH __attribute__((always_inline)) static inline
#define SLOW_PATH __attribute__((noinline, cold)) static
#define RARELY(condition) __builtin_expect(!!(condition), 0)

typedef void free_function(void *);

/* Where counted code's blocks go when they are freed. */
extern free_function *_Atomic unheap_real_free;

/* Peaks and histograms are kept only when a profile will show them: a peak needs a count that threads share.
 */
extern bool unheap_profiling;

/* Notes that the block at ADDRESS belongs to the site INDEX. */
void unheap_own(uintptr_t address, uint32_t index);

/* A block of the site INDEX is gone. Does nothing for 0, the owner of all uncounted blocks. */
void unheap_count_free(uint32_t index);

void unheap_count_miss(enum pool_miss why, struct unheap_site *site);

__attribute__((cold)) void unheap_free_slowly(void *block, free_function *release);

HOT_PATH bool has_tally(uint32_t index)
{
    return index - 1 < unheap_own_ledger.highest;
}

HOT_PATH struct site *enrolled_site(uint32_t index)
{
    return atomic_load_explicit(&unheap_site_pages[index / SITES_PER_PAGE],
                                memory_order_relaxed)[index % SITES_PER_PAGE];
}

HOT_PATH int64_t change_live(struct site *site, int64_t change)
{
    if (!__libc_single_threaded)
        return atomic_fetch_add_explicit(&site->live, change, memory_order_relaxed) + change;
    int64_t live = atomic_load_explicit(&site->live, memory_order_relaxed) + change;
    atomic_store_explicit(&site->live, live, memory_order_relaxed);
    return live;
}

HOT_PATH void raise_live(uint32_t index)
{
    struct site *site = enrolled_site(index);
    int64_t live = change_live(site, 1);
    int64_t peak = site->peak_live;
    while (RARELY(live > peak) && !atomic_compare_exchange_weak(&site->peak_live, &peak, live)) {
    }
}

HOT_PATH unsigned counter_of_size(size_t size)
{
    unsigned bucket = 60 - (unsigned)__builtin_clzll((size - (size != 0)) | 15);
    return COUNT_SIZES + (bucket < SIZE_BUCKETS ? bucket : SIZE_BUCKETS - 1);
}

HOT_PATH void count_size(struct tally *tally, size_t size)
{
    tally_add(tally, counter_of_size(size), 1);
}

HOT_PATH void count_allocation(struct tally *tally, size_t size, const struct unheap_site *site)
{
    tally_add(tally, COUNT_ALLOCATIONS, 1);
    tally_add(tally, COUNT_BYTES, size);
    if (RARELY(site->home != UNHEAP_HOME_HEAP))
        tally_add(tally, COUNT_FALLBACKS, 1);
}

HOT_PATH void count_release(struct tally *tally, uint32_t index)
{
    tally_add(tally, COUNT_FREED, 1);
    if (RARELY(unheap_profiling))
        change_live(enrolled_site(index), -1);
}

/* Returns BLOCK's owner. Call it before the allocator has the block back, and can give it to another thread.
 */
static inline uint32_t disown(const void *block)
{
    owner_entry *entry = find_owner((uintptr_t)block);
    uint32_t index = entry ? *entry : 0;
    if (index)
        atomic_store_explicit(entry, 0, memory_order_relaxed);
    return index;
}

HOT_PATH void count_and_free(void *block, free_function *_Atomic *release)
{
    const struct span *span = find_span((uintptr_t)block);
    if (RARELY(!span)) {
        (*release)(block);
        return;
    }
    owner_entry *entry = entry_in(span, (uintptr_t)block);
    uint32_t index = *entry;
    if (__builtin_expect(has_tally(index), 1)) {
        atomic_store_explicit(entry, 0, memory_order_relaxed);
        count_release(&unheap_own_ledger.tallies[index], index);
    } else if (index) {
        unheap_free_slowly(block, *release);
        return;
    }
    (*release)(block);
}

#pragma GCC visibility pop

#endif
