/* SPDX-License-Identifier: 0BSD */
/* The sites that the run has reached, numbered from 1. Each is a copy, so that it outlives dlclose. */
#ifndef UNHEAP_SITES_H
#define UNHEAP_SITES_H

#include "../pool/pool.h"
#include "counting.h"
#include "pages.h"

#pragma GCC visibility push(hidden)

enum { SIZE_BUCKETS = 16, SITES_PER_PAGE = 256, SITE_PAGES = 16384 };

/* What is counted per site. Threads count apart, modulo 2^64, and are added up later. */
enum counter {
    COUNT_ALLOCATIONS,
    COUNT_BYTES,
    COUNT_FALLBACKS,
    COUNT_FREED,
    COUNT_SERVED,
    COUNT_SERVED_BYTES,
    COUNT_SPARED,
    COUNT_MISSES,
    COUNT_OUTSIDE = COUNT_MISSES + POOL_MISSES,
    COUNT_OUTSIDE_BYTES,
    COUNT_SIZES,
    COUNTERS = COUNT_SIZES + SIZE_BUCKETS
};

struct site {
    uint64_t id;
    const char *type, *function, *file;
    uint32_t line, column, index;
    _Atomic uint32_t home; /* Of all its copies' homes, the last in enum unheap_home. */
    struct site *same_hash;
    _Atomic int64_t live, peak_live; /* Kept only for a profile. */
    _Atomic uint64_t at_reset[COUNTERS];
};

extern struct site *_Atomic *_Atomic unheap_site_pages[SITE_PAGES];

/* Numbers COMPILED, like any earlier site with its id. Returns 0 if memory has run out, or if the runtime
   itself has called the site's function, as it does a program's own strlen. */
uint32_t unheap_enrol(struct unheap_site *compiled);

/* 0 until the site is enrolled. */
static inline uint32_t site_index(const struct unheap_site *site)
{
    return __atomic_load_n(&site->index, __ATOMIC_ACQUIRE);
}

static inline uint32_t enrolled_index(struct unheap_site *site)
{
    uint32_t index = site_index(site);
    return index ? index : unheap_enrol(site);
}

/* One more than the highest number given out. */
uint32_t unheap_site_limit(void);

/* NULL for a number that no site has. */
static inline struct site *site_at(uint32_t index)
{
    struct site *_Atomic *page = unheap_site_pages[index / SITES_PER_PAGE];
    return page ? page[index % SITES_PER_PAGE] : NULL;
}

#pragma GCC visibility pop

#endif
