/* SPDX-License-Identifier: 0BSD */
#include "ledger.h"

#include "outside.h"

#include <pthread.h>
#include <string.h>

enum { SMALLEST_LEDGER = 256 };

struct ledger {
    struct ledger *next;
    atomic_bool taken;
    uint32_t capacity;
    struct tally tallies[];
};

FAST_THREAD_LOCAL struct own_ledger unheap_own_ledger;
static FAST_THREAD_LOCAL struct ledger *held;
static struct ledger *_Atomic ledgers;
static pthread_key_t thread_end;
static atomic_bool has_thread_end;

static void release(void *unused)
{
    (void)unused;
    unheap_own_ledger.highest = 0;
    if (held)
        held->taken = false;
    held = NULL;
}

/* Early, because glibc allocates for all but a process's first 32 keys. */
__attribute__((constructor(101))) static void create_key(void)
{
    has_thread_end = pthread_key_create(&thread_end, release) == 0;
}

static struct ledger *take_ledger(uint32_t index)
{
    for (struct ledger *ledger = ledgers; ledger; ledger = ledger->next)
        if (index < ledger->capacity && !ledger->taken && !atomic_exchange(&ledger->taken, true))
            return ledger;
    uint32_t capacity = SMALLEST_LEDGER + 2 * unheap_site_limit();
    struct ledger *ledger = unheap_map(sizeof *ledger + capacity * sizeof *ledger->tallies);
    if (!ledger)
        return NULL;
    ledger->taken = true;
    ledger->capacity = capacity;
    ledger->next = ledgers;
    while (!atomic_compare_exchange_weak(&ledgers, &ledger->next, ledger)) {
    }
    return ledger;
}

struct tally *unheap_tally(uint32_t index)
{
    if (index > unheap_own_ledger.highest) {
        struct ledger *ledger = take_ledger(index);
        if (!ledger)
            return NULL;
        release(NULL);
        held = ledger;
        unheap_own_ledger = (struct own_ledger){ledger->tallies, ledger->capacity - 1};
        if (has_thread_end)
            pthread_setspecific(thread_end, ledger);
    }
    return &unheap_own_ledger.tallies[index];
}

static void add_ledgers(uint32_t index, uint64_t sums[COUNTERS])
{
    memset(sums, 0, COUNTERS * sizeof *sums);
    for (const struct ledger *ledger = ledgers; ledger; ledger = ledger->next)
        for (int counter = 0; index < ledger->capacity && counter < COUNTERS; counter++)
            sums[counter] += ledger->tallies[index].counts[counter];
}

/* A reader can see the second of two events without the first: they straddle a reset, or threads are running.
 */
static uint64_t excess(uint64_t more, uint64_t less)
{
    return (int64_t)(more - less) > 0 ? more - less : 0;
}

bool unheap_total(uint32_t index, struct totals *totals)
{
    const struct site *site = site_at(index);
    if (!site)
        return false;
    uint64_t sums[COUNTERS];
    add_ledgers(index, sums);
    for (int counter = 0; counter < COUNTERS; counter++)
        sums[counter] = excess(sums[counter], site->at_reset[counter]);
    *totals = (struct totals){
        .site = site,
        .allocations = sums[COUNT_ALLOCATIONS],
        .bytes = sums[COUNT_BYTES],
        .fallbacks = sums[COUNT_FALLBACKS],
        .served = sums[COUNT_SERVED],
        .served_bytes = sums[COUNT_SERVED_BYTES],
        .live = excess(sums[COUNT_ALLOCATIONS], sums[COUNT_FREED]),
        .peak_live = (uint64_t)site->peak_live,
        .spared = sums[COUNT_SPARED],
        .outside = sums[COUNT_OUTSIDE],
        .outside_bytes = sums[COUNT_OUTSIDE_BYTES],
    };
    memcpy(totals->misses, &sums[COUNT_MISSES], sizeof totals->misses);
    memcpy(totals->sizes, &sums[COUNT_SIZES], sizeof totals->sizes);
    return totals->allocations || totals->served || (totals->outside && unheap_sees_outside);
}

void unheap_add_totals(struct totals *all, const struct totals *site)
{
    all->allocations += site->allocations;
    all->bytes += site->bytes;
    all->fallbacks += site->fallbacks;
    all->served += site->served;
    all->served_bytes += site->served_bytes;
    all->live += site->live;
    all->spared += site->spared;
    all->outside += site->outside;
    all->outside_bytes += site->outside_bytes;
}

/* Only a ledger's thread may write to it, so a reset notes where the counts stood. */
void unheap_reset_ledgers(void)
{
    for (uint32_t index = 1, limit = unheap_site_limit(); index < limit; index++) {
        struct site *site = site_at(index);
        if (!site)
            continue;
        uint64_t sums[COUNTERS];
        add_ledgers(index, sums);
        for (int counter = 0; counter < COUNTERS; counter++)
            atomic_store_explicit(&site->at_reset[counter], sums[counter], memory_order_relaxed);
        site->live = 0;
        site->peak_live = 0;
    }
}

void unheap_release_other_ledgers(void)
{
    for (struct ledger *ledger = ledgers; ledger; ledger = ledger->next)
        ledger->taken = ledger == held;
}
