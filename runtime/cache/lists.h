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

INLINE struct list *list_of(struct cache *cache, size_t granules)
{
    return (struct list *)((char *)cache->lists + (granules - CACHE_LEAST_GRANULES) * sizeof(struct list));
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

INLINE bool can_pop(const struct cache *cache, const struct list *list)
{
    return LIKELY(list->first) && is_intact(cache, list->first);
}

INLINE void *pop(struct list *list)
{
    struct cached *first = list->first;
    list->first = next_of(first);
    list->room++;
    first->key = 0;
    return first;
}

/* BLOCK has a list, and does not seem freed. False if there is no room. */
INLINE bool push(struct cache *cache, struct cached *block)
{
    struct list *list = list_of(cache, granules_of(block));
    if (UNLIKELY(!list->room))
        return false;
    uintptr_t key = cache->key;
    list->room--;
    block->link = mangled(block, (uintptr_t)list->first);
    block->key = key;
    list->first = block;
    return true;
}

/* For a block that seems freed. If it is in no list here, glibc judges it next. */
SELDOM void refuse_if_cached(struct cache *cache, const struct cached *block)
{
    for (const struct cached *at = list_of(cache, granules_of(block))->first; at; at = next_of(at)) {
        if (at == block)
            die(freed_twice);
        if (!is_intact(cache, at))
            die(corrupted);
    }
}

/* Gives glibc the first block of LIST, which has one. */
APART void evict(const struct cache *cache, struct list *list)
{
    if (!is_intact(cache, list->first))
        die(corrupted);
    free(pop(list));
}

/* True if it held a block. */
INLINE bool empty(struct cache *cache)
{
    bool held_any = false;
    for (struct list *list = cache->lists; list < cache->lists + CACHE_LISTS; list++)
        for (; list->first; held_any = true)
            evict(cache, list);
    return held_any;
}

/* Takes the room for one block from the victim, so that sizes which are no longer asked for make way. A list
   that has just MISSED is spared. */
INLINE void reclaim(struct cache *cache, size_t missed)
{
    struct list *list = list_of(cache, cache->victim);
    if (cache->victim == missed || (!list->room && !list->first)) {
        cache->victim = (cache->victim - CACHE_LEAST_GRANULES + 1) % CACHE_LISTS + CACHE_LEAST_GRANULES;
        return;
    }
    if (!list->room)
        evict(cache, list);
    list->room--;
    cache->ungranted += cache->victim;
}

/* After a request that its list did not serve. A list gets room only here, so it never holds more blocks than
   its thread has needed at once, and a thread that only frees holds none. */
INLINE void make_room(struct cache *cache, size_t granules)
{
    struct list *list = list_of(cache, granules);
    if (UNLIKELY(list->first) && !is_intact(cache, list->first))
        die(corrupted);
    if (cache->ungranted >= granules) {
        cache->ungranted -= granules;
        list->room++;
    } else {
        reclaim(cache, granules);
    }
}

/* Or NULL. Its own bytes count against the bound. */
INLINE struct cache *new_cache(void)
{
    size_t granules = cache_bound / CACHE_GRANULE;
    size_t own = granules_for(sizeof(struct cache));
    struct cache *cache = granules > own ? malloc(sizeof *cache) : NULL;
    if (!cache)
        return NULL;
    memset(cache, 0, sizeof *cache);
    cache->key = MODULE.glibc_key ^ 1;
    cache->ungranted = granules - own;
    cache->victim = CACHE_LEAST_GRANULES;
    return cache;
}

SELDOM void discard(struct cache *cache)
{
    empty(cache);
    free(cache);
}

#endif
