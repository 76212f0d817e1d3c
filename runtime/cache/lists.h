/* SPDX-License-Identifier: 0BSD */
/* One cache's lists, with the checks that glibc's per-thread cache makes.

   A cached block holds a key that differs from glibc's in the lowest bit. So one comparison finds a block
   that may be in either cache, and a block that glibc has taken in a second time no longer has its key. */
#ifndef UNHEAP_CACHE_LISTS_H
#define UNHEAP_CACHE_LISTS_H

#include "cache.h"
#include "imports.h"

/* The flags in a header that any block may have: its neighbour is in use, and its arena is a thread's. */
enum { ORDINARY_FLAGS = 5, PAGE_BITS = 12 };

static const char freed_twice[] = "free(): double free detected in unheap's thread cache\n";
static const char corrupted[] =
    "malloc(): corrupted block in unheap's thread cache: double free, or write after free\n";

SELDOM _Noreturn void die(const char *message)
{
    glibc_write(2, message, strlen(message));
    abort();
}

INLINE size_t granules_for(size_t request)
{
    size_t granules = (request + CACHE_HEADER + CACHE_GRANULE - 1) / CACHE_GRANULE;
    return granules < CACHE_LEAST_GRANULES ? CACHE_LEAST_GRANULES : granules;
}

INLINE size_t glibc_header(const void *block)
{
    typedef size_t __attribute__((may_alias)) word;
    return ((const word *)block)[-1];
}

INLINE size_t granules_of(const void *block)
{
    return glibc_header(block) / CACHE_GRANULE;
}

INLINE struct cached **list_of(struct cache *cache, size_t granules)
{
    return (struct cached **)((char *)cache->lists + (granules - CACHE_LEAST_GRANULES) * sizeof(void *));
}

INLINE bool is_aligned(const void *block)
{
    return (uintptr_t)block % CACHE_GRANULE == 0;
}

/* What is too large or malformed goes to glibc, which knows how to complain. */
INLINE bool has_list(const void *block)
{
    size_t allowed = (size_t)(CACHE_LISTS - 1) * CACHE_GRANULE | ORDINARY_FLAGS;
    return LIKELY(is_aligned(block)) &&
           LIKELY(!((glibc_header(block) - (size_t)CACHE_LEAST_GRANULES * CACHE_GRANULE) & ~allowed));
}

INLINE bool seems_freed(const struct cache *cache, const struct cached *block)
{
    return UNLIKELY((block->key ^ cache->key) <= 1);
}

/* A link is mixed with the random bits of its own address, so that a stray write cannot aim it. */
INLINE uintptr_t mangled(const struct cached *holder, uintptr_t link)
{
    return link ^ (uintptr_t)holder >> PAGE_BITS;
}

INLINE struct cached *next_of(const struct cached *block)
{
    return (struct cached *)mangled(block, block->link);
}

INLINE bool is_intact(const struct cache *cache, const struct cached *block)
{
    return LIKELY(block->key == cache->key) && LIKELY(is_aligned(next_of(block)));
}

INLINE bool can_pop(struct cache *cache, size_t granules)
{
    const struct cached *first = *list_of(cache, granules);
    return LIKELY(first) && is_intact(cache, first);
}

INLINE void *pop(struct cache *cache, size_t granules)
{
    struct cached *first = *list_of(cache, granules);
    *list_of(cache, granules) = next_of(first);
    first->key = 0;
    cache->room += (ptrdiff_t)granules;
    return first;
}

/* BLOCK has a list, and does not seem freed. False if there is no room. */
INLINE bool push(struct cache *cache, struct cached *block)
{
    size_t granules = granules_of(block);
    ptrdiff_t room = cache->room - (ptrdiff_t)granules;
    if (UNLIKELY(room < 0))
        return false;
    uintptr_t key = cache->key;
    cache->room = room;
    block->link = mangled(block, (uintptr_t)*list_of(cache, granules));
    block->key = key;
    *list_of(cache, granules) = block;
    return true;
}

/* For a block that seems freed. If it is in no list here, glibc judges it next. */
SELDOM void refuse_if_cached(struct cache *cache, const struct cached *block)
{
    for (const struct cached *at = *list_of(cache, granules_of(block)); at; at = next_of(at)) {
        if (at == block)
            die(freed_twice);
        if (!is_intact(cache, at))
            die(corrupted);
    }
}

/* Gives glibc a block of the current victim list. If that is empty, goes on to the next, and returns false.
 */
APART bool evict(struct cache *cache)
{
    size_t granules = cache->victim + CACHE_LEAST_GRANULES;
    if (!*list_of(cache, granules)) {
        cache->victim = (cache->victim + 1) % CACHE_LISTS;
        return false;
    }
    if (!can_pop(cache, granules))
        die(corrupted);
    free(pop(cache, granules));
    return true;
}

/* True if it held a block. */
SELDOM bool empty(struct cache *cache)
{
    ptrdiff_t room = cache->room;
    for (int emptied = 0; emptied < CACHE_LISTS;)
        emptied += !evict(cache);
    return cache->room != room;
}

/* After a request that the cache did not serve. Room is granted only here, so a thread that mostly frees
   holds little. Once all is granted, blocks of sizes that are no longer asked for make way. */
INLINE void make_room(struct cache *cache, size_t granules)
{
    const struct cached *first = *list_of(cache, granules);
    if (UNLIKELY(first) && !is_intact(cache, first))
        die(corrupted);
    if (cache->ungranted >= (ptrdiff_t)granules) {
        cache->ungranted -= (ptrdiff_t)granules;
        cache->room += (ptrdiff_t)granules;
    } else if (UNLIKELY(cache->room < cache->low_room)) {
        evict(cache);
    }
}

/* The share of the bound that is room from the start, and that misses keep free. With the default bound it is
   64 KiB, a quarter of what glibc's per-thread cache may hold. */
enum { LOW_ROOM_SHARE = 16 };

/* Or NULL. Its own bytes count against the bound. */
INLINE struct cache *new_cache(void)
{
    ptrdiff_t granules = (ptrdiff_t)(cache_bound / CACHE_GRANULE - granules_for(sizeof(struct cache)));
    struct cache *cache = granules > 0 ? malloc(sizeof *cache) : NULL;
    if (!cache)
        return NULL;
    memset(cache, 0, sizeof *cache);
    cache->key = MODULE.glibc_key ^ 1;
    cache->room = cache->low_room = granules / LOW_ROOM_SHARE;
    cache->ungranted = granules - cache->room;
    return cache;
}

INLINE void discard(struct cache *cache)
{
    empty(cache);
    free(cache);
}

#endif
