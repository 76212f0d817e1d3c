/* SPDX-License-Identifier: 0BSD */
#include "sites.h"

enum { HASH_BITS = 14, MOST_SITES = SITES_PER_PAGE * SITE_PAGES };

struct site *_Atomic *_Atomic unheap_site_pages[SITE_PAGES];
static struct site *_Atomic sites_by_hash[1 << HASH_BITS];
static _Atomic uint64_t next_index = 1;
static FAST_THREAD_LOCAL volatile bool is_enrolling;

uint32_t unheap_site_limit(void)
{
    uint64_t limit = next_index;
    return limit < MOST_SITES ? (uint32_t)limit : MOST_SITES;
}

static struct site *_Atomic *page_for(uint64_t index)
{
    struct site *_Atomic *_Atomic *slot = &unheap_site_pages[index / SITES_PER_PAGE];
    struct site *_Atomic *absent = NULL;
    if (!*slot)
        atomic_compare_exchange_strong(slot, &absent, unheap_keep(SITES_PER_PAGE * sizeof *absent));
    return *slot;
}

static struct site *copy_site(const struct unheap_site *compiled)
{
    uint64_t index = next_index++;
    if (index >= MOST_SITES) {
        unheap_incomplete = true;
        return NULL;
    }
    struct site *_Atomic *page = page_for(index);
    struct site *site = page ? unheap_keep(sizeof *site) : NULL;
    if (!site)
        return NULL;
    site->id = compiled->id;
    site->type = unheap_keep_text(compiled->type);
    site->function = unheap_keep_text(compiled->function);
    site->file = unheap_keep_text(compiled->file);
    site->line = compiled->line;
    site->column = compiled->column;
    site->index = (uint32_t)index;
    page[index % SITES_PER_PAGE] = site;
    return site;
}

/* A thread that loses the race for an id leaves a copy behind, which nothing ever counts against. */
static struct site *find_or_copy(const struct unheap_site *compiled)
{
    struct site *_Atomic *chain = &sites_by_hash[compiled->id * 0x9E3779B97F4A7C15U >> (64 - HASH_BITS)];
    struct site *first = *chain;
    struct site *copy = NULL;
    do {
        for (struct site *site = first; site; site = site->same_hash)
            if (site->id == compiled->id)
                return site;
        if (!copy)
            copy = copy_site(compiled);
        if (!copy)
            return NULL;
        copy->same_hash = first;
    } while (!atomic_compare_exchange_strong(chain, &first, copy));
    return copy;
}

uint32_t unheap_enrol(struct unheap_site *compiled)
{
    if (is_enrolling)
        return 0;
    is_enrolling = true;
    struct site *site = find_or_copy(compiled);
    is_enrolling = false;
    if (!site)
        return 0;
    uint32_t home = site->home;
    while (compiled->home > home && !atomic_compare_exchange_weak(&site->home, &home, compiled->home)) {
    }
    __atomic_store_n(&compiled->index, site->index, __ATOMIC_RELEASE);
    return site->index;
}
