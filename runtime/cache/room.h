/* SPDX-License-Identifier: 0BSD */
/* Shares a cache's bound among its lists.

   A request that finds its list empty makes the list want one more block. A free that finds no room turns
   such a want into room, while the bound lasts. So a list holds about the blocks that its thread has needed
   at once, a thread that only frees holds none, and blocks that live on take no room. In a long run of
   misses, one counts for several, and the others go straight to glibc. */
#ifndef UNHEAP_CACHE_ROOM_H
#define UNHEAP_CACHE_ROOM_H

#include "lists.h"

/* Guesses. The second is prime, so that sizes which take turns are each counted. */
enum { MISSES_COUNTED_SINGLY = 64, MISSES_PER_SAMPLE = 17 };

/* Gives glibc the first block of LIST, which has one. */
APART void evict(const struct cache *cache, struct list *list)
{
    free(pop_or_die(cache, list));
}

INLINE void take_back_room(struct cache *cache, struct list *list, size_t granules)
{
    cache->ungranted += list->room * granules;
    list->wanted += list->room;
    list->room = 0;
}

/* Takes back the victim's unused room, and goes on to the next; or, if it MAY_EVICT, stays and takes a block.
   NEEDY keeps its own room, or it would never get more. */
INLINE void reclaim(struct cache *cache, const struct list *needy, bool may_evict)
{
    size_t victim = cache->victim;
    struct list *list = &cache->lists[victim];
    if (may_evict && list->first)
        evict(cache, list);
    else
        cache->victim = victim + 1 < CACHE_LISTS ? victim + 1 : 0;
    if (list != needy)
        take_back_room(cache, list, granules_in(cache, victim));
}

/* The list for a medium request; or NULL while another size's blocks still make way. */
INLINE struct list *claim_medium_list(struct cache *cache, size_t granules)
{
    struct list *list = medium_list(cache, granules);
    size_t *owner = &cache->medium_granules[medium_index(granules)];
    if (LIKELY(*owner == granules))
        return list;
    if (list->first) {
        evict(cache, list);
        return NULL;
    }
    take_back_room(cache, list, *owner);
    list->wanted = 0;
    *owner = granules;
    return list;
}

/* After a request that the fast path did not serve. NULL if glibc has to. In a full cache, blocks of sizes
   that are no longer asked for make way. */
INLINE void *take_or_want(struct thread *thread, struct cache *cache, size_t size)
{
    if (size > CACHE_LARGEST_MEDIUM)
        return NULL;
    size_t granules = granules_for(size);
    struct list *list =
        size <= CACHE_LARGEST_SMALL ? small_list(cache, granules) : claim_medium_list(cache, granules);
    if (!list)
        return NULL;
    if (list->first) {
        /* A second free by other code may have joined the block to a neighbour, and left its bytes alone. */
        if (granules_of(list->first) != granules || !is_in_use(list->first))
            DIE(corrupted);
        return pop_or_die(cache, list);
    }
    list->wanted++;
    if (++cache->misses > MISSES_COUNTED_SINGLY) {
        thread->passes = MISSES_PER_SAMPLE - 1;
        list->wanted += MISSES_PER_SAMPLE - 1;
    }
    if (UNLIKELY(cache->ungranted < granules))
        reclaim(cache, list, true);
    return NULL;
}

INLINE bool grant_room(struct cache *cache, struct list *list, size_t granules)
{
    if (!list->wanted)
        return false;
    if (cache->ungranted < granules)
        reclaim(cache, list, false);
    if (cache->ungranted < granules)
        return false;
    cache->ungranted -= granules;
    list->wanted--;
    list->room++;
    return true;
}

/* After push_small has refused. False if glibc has to take BLOCK. */
INLINE bool keep(struct thread *thread, struct cache *cache, void *block)
{
    struct list *list = is_small(block)                  ? small_list(cache, granules_of(block))
                        : is_listed_medium(cache, block) ? medium_list(cache, granules_of(block))
                                                         : NULL;
    if (is_aligned(block) && seems_freed(cache, block)) {
        refuse_if_cached(cache, list, block);
        return false;
    }
    if (!list || (!list->room && !grant_room(cache, list, granules_of(block))))
        return false;
    cache->misses = thread->passes = 0;
    push(cache, list, block);
    return true;
}

/* True if it held a block. */
APART bool empty(struct cache *cache)
{
    bool held_any = false;
    for (struct list *list = cache->lists; list < cache->lists + CACHE_LISTS; list++)
        for (; list->first; held_any = true)
            evict(cache, list);
    return held_any;
}

/* Or NULL. Its own bytes count against the bound. */
INLINE struct cache *new_cache(void)
{
    size_t granules = cache_bound / CACHE_GRANULE;
    size_t own = granules_for(sizeof(struct cache));
    struct cache *cache = granules > own ? glibc_calloc(1, sizeof *cache) : NULL;
    if (!cache)
        return NULL;
    cache->key = MODULE.glibc_key ^ 1;
    cache->ungranted = granules - own;
    return cache;
}

INLINE void discard(struct cache *cache)
{
    empty(cache);
    free(cache);
}

#endif
