/* SPDX-License-Identifier: 0BSD */
/* Each thread counts in a ledger of its own, with no atomic instruction; readers add the ledgers up.
   When a thread ends or outgrows its ledger, that ledger and its counts pass to the next thread it suits. */
#ifndef UNHEAP_LEDGER_H
#define UNHEAP_LEDGER_H

#include "sites.h"

#pragma GCC visibility push(hidden)

struct tally {
    _Atomic uint64_t counts[COUNTERS];
};

/* A site's counts over all threads, since the last reset. */
struct totals {
    const struct site *site;
    uint64_t allocations, bytes, fallbacks, served, served_bytes, live, peak_live;
    uint64_t spared; /* Allocations that the C library would have added to those served. */
    uint64_t misses[POOL_MISSES];
    uint64_t outside, outside_bytes; /* By uncounted code. A call has only these, and a site has neither. */
    uint64_t sizes[SIZE_BUCKETS];
};

static inline uint64_t heap_allocations(const struct totals *totals)
{
    return totals->allocations + totals->outside;
}

static inline uint64_t heap_bytes(const struct totals *totals)
{
    return totals->bytes + totals->outside_bytes;
}

/* This thread's ledger: a tally for each site number up to HIGHEST. */
extern FAST_THREAD_LOCAL struct own_ledger {
    struct tally *tallies;
    uint32_t highest;
} unheap_own_ledger;

/* This thread's tally for a site, from a larger ledger if need be. NULL if memory has run out. */
struct tally *unheap_tally(uint32_t index);

static inline void tally_add(struct tally *tally, unsigned counter, uint64_t amount)
{
#ifdef __x86_64__
    /* The same as below, but GCC makes three instructions of that. */
    __asm__("addq %1, %0" : "+m"(tally->counts[counter]) : "er"(amount));
#else
    uint64_t count = atomic_load_explicit(&tally->counts[counter], memory_order_relaxed);
    atomic_store_explicit(&tally->counts[counter], count + amount, memory_order_relaxed);
#endif
}

static inline void tally_subtract(struct tally *tally, unsigned counter, uint64_t amount)
{
    tally_add(tally, counter, 0 - amount);
}

/* Adds to ALL what SITE has of each count that can be summed. */
void unheap_add_totals(struct totals *all, const struct totals *site);

/* False if the site has counted nothing. */
bool unheap_total(uint32_t index, struct totals *totals);

void unheap_reset_ledgers(void);

/* For the child of a fork, in which the other threads are gone. */
void unheap_release_other_ledgers(void);

#pragma GCC visibility pop

#endif
