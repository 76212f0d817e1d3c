/* SPDX-License-Identifier: 0BSD */
/* The stand-ins for the C library's functions. Each calls the real one, so any allocator sees what it would
 * have. */
#define _GNU_SOURCE 1
#include "events.h"
#include "outside.h"
#include "rehearsal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

free_function *_Atomic unheap_real_free = free;
static FAST_THREAD_LOCAL struct unheap_site *named_caller;

/* NULL if memory has run out. */
static struct tally *tally_of(struct unheap_site *site)
{
    uint32_t index = enrolled_index(site);
    return index ? unheap_tally(index) : NULL;
}

SLOW_PATH void *counted_slowly(void *block, size_t size, struct unheap_site *site)
{
    uint32_t index = block && tally_of(site) ? site_index(site) : 0;
    if (!index)
        return block;
    unheap_own((uintptr_t)block, index); /* May change ledgers. */
    struct tally *tally = unheap_tally(index);
    count_allocation(tally, size, site);
    count_size(tally, size);
    if (unheap_profiling)
        raise_live(index);
    return block;
}

HOT_PATH void *counted(void *block, size_t size, struct unheap_site *site)
{
    uint32_t index = site_index(site);
    const struct span *span = find_span((uintptr_t)block);
    if (RARELY(!block) || RARELY(!span) || RARELY(!has_tally(index)))
        return counted_slowly(block, size, site);
    owner_entry *entry = entry_in(span, (uintptr_t)block);
    if (RARELY(*entry))
        return counted_slowly(block, size, site);
    struct tally *tally = &unheap_own_ledger.tallies[index];
    atomic_store_explicit(entry, index, memory_order_relaxed);
    count_allocation(tally, size, site);
    if (RARELY(unheap_profiling)) {
        count_size(tally, size);
        raise_live(index);
    }
    return block;
}

/* Each request passes through libunheap's own malloc and its kin, which must not count it again. */
HOT_PATH void begin_request(void)
{
    unheap_request = REQUEST_COUNTED;
}

HOT_PATH void *end_request(void *block)
{
    unheap_request = REQUEST_NONE;
    return block;
}

static char *counted_text(char *text, struct unheap_site *site)
{
    return text ? counted(text, strlen(text) + 1, site) : NULL;
}

void *unheap_v1_malloc(size_t size, struct unheap_site *site)
{
    begin_request();
    return counted(end_request(malloc(size)), size, site);
}

void *unheap_v1_calloc(size_t count, size_t size, struct unheap_site *site)
{
    begin_request();
    return counted(end_request(calloc(count, size)), count * size, site);
}

void *unheap_v1_realloc(void *block, size_t size, struct unheap_site *site)
{
    volatile uintptr_t address = (uintptr_t)block; /* Or GCC warns of a use after realloc. */
    uint32_t index = disown(block);
    begin_request();
    void *moved = end_request(realloc(block, size));
    if (index && !moved && size)
        unheap_own(address, index);
    else
        unheap_count_free(index);
    return counted(moved, size, site);
}

/* As the C library's own, which also goes on to realloc. */
void *unheap_v1_reallocarray(void *block, size_t count, size_t size, struct unheap_site *site)
{
    size_t total = 0;
    if (!__builtin_mul_overflow(count, size, &total))
        return unheap_v1_realloc(block, total, site);
    errno = ENOMEM;
    return NULL;
}

void *unheap_v1_aligned_alloc(size_t alignment, size_t size, struct unheap_site *site)
{
    begin_request();
    return counted(end_request(aligned_alloc(alignment, size)), size, site);
}

int unheap_v1_posix_memalign(void **block, size_t alignment, size_t size, struct unheap_site *site)
{
    begin_request();
    int error = posix_memalign(block, alignment, size);
    end_request(NULL);
    if (error == 0)
        counted(*block, size, site);
    return error;
}

char *unheap_v1_strdup(const char *text, struct unheap_site *site)
{
    begin_request();
    return counted_text(end_request(strdup(text)), site);
}

char *unheap_v1_strndup(const char *text, size_t most, struct unheap_site *site)
{
    begin_request();
    return counted_text(end_request(strndup(text, most)), site);
}

void unheap_v1_free(void *block)
{
    count_and_free(block, &unheap_real_free);
}

void unheap_v1_adopt(void *block, size_t size, struct unheap_site *site)
{
    if (block)
        unheap_take_back_outside();
    counted(block, size, site);
}

void unheap_v1_adopt_text(char *text, struct unheap_site *site)
{
    if (text)
        unheap_v1_adopt(text, strlen(text) + 1, site);
}

size_t unheap_v1_disown(void *block)
{
    return disown(block);
}

void unheap_v1_settle(size_t owner, void *block)
{
    if (owner && block)
        unheap_own((uintptr_t)block, (uint32_t)owner);
    else
        unheap_count_free((uint32_t)owner);
}

void unheap_v1_served(size_t size, struct unheap_site *site)
{
    uint32_t index = site_index(site);
    struct tally *tally = has_tally(index) ? &unheap_own_ledger.tallies[index] : tally_of(site);
    if (RARELY(!tally))
        return;
    tally_add(tally, COUNT_SERVED, 1);
    tally_add(tally, COUNT_SERVED_BYTES, size);
    count_size(tally, size);
}

void unheap_count_miss(enum pool_miss why, struct unheap_site *site)
{
    struct tally *tally = tally_of(site);
    if (tally)
        tally_add(tally, COUNT_MISSES + why, 1);
}

void unheap_v1_spare_text(size_t length, struct unheap_site *site)
{
    unsigned allocations = unheap_rehearse_text && unheap_sees_outside ? unheap_rehearse_text(length) : 0;
    struct tally *tally = allocations ? tally_of(site) : NULL;
    if (tally)
        tally_add(tally, COUNT_SPARED, allocations - 1);
}

void unheap_v1_take_back(size_t size, struct unheap_site *site)
{
    struct tally *tally = tally_of(site);
    if (!tally)
        return;
    tally_subtract(tally, COUNT_SERVED, 1);
    tally_subtract(tally, COUNT_SERVED_BYTES, size);
    tally_subtract(tally, counter_of_size(size), 1);
}

void *unheap_v1_moved(size_t size, struct unheap_site *site)
{
    void *block = unheap_v1_malloc(size, site);
    if (block)
        unheap_v1_take_back(size, site);
    return block;
}

void unheap_v1_adopt_moved(void *block, size_t size, struct unheap_site *site)
{
    unheap_v1_adopt(block, size, site);
    if (block)
        unheap_v1_take_back(size, site);
}

void unheap_v1_name_caller(struct unheap_site *site)
{
    named_caller = site;
}

struct unheap_site *unheap_v1_take_caller(void)
{
    struct unheap_site *site = named_caller;
    named_caller = NULL;
    return site;
}
