/* SPDX-License-Identifier: 0BSD */
/* One cache's lists, with the checks that glibc's per-thread cache makes.

   A cached block holds a key that differs from glibc's in the lowest bit. So one comparison finds a block
   that may be in either cache, and a block that glibc has taken in a second time no longer has its key. */
#ifndef UNHEAP_CACHE_LISTS_H
#define UNHEAP_CACHE_LISTS_H

#include "cache.h"
#include "imports.h"

/* The flags in a header that any block may have. */
enum { NEIGHBOUR_IN_USE = 1, IN_THREADS_ARENA = 4, ORDINARY_FLAGS = NEIGHBOUR_IN_USE | IN_THREADS_ARENA };

enum { PAGE_BITS = 12 };

static const char freed_twice[] = "free(): double free detected in unheap's thread cache\n";
static const char corrupted[] =
    "malloc(): corrupted block in unheap's thread cache: double free, or write after free\n";

SELDOM _Noreturn void die_with(const char *message, size_t length)
{
    if (glibc_write)
        glibc_write(2, message, length);
    abort();
}

#define DIE(message) die_with(message, sizeof(message) - 1)

INLINE size_t granules_for(size_t request)
{
    size_t granules = (request + CACHE_HEADER + CACHE_GRANULE - 1) / CACHE_GRANULE;
    return granules < CACHE_LEAST_GRANULES ? CACHE_LEAST_GRANULES : granules;
}

INLINE size_t glibc_header(const void *block)
{
    return ((const any_word *)block)[-1];
}

INLINE size_t granules_of(const void *block)
{
    return glibc_header(block) / CACHE_GRANULE;
}

INLINE bool is_aligned(const void *block)
{
    return (uintptr_t)block % CACHE_GRANULE == 0;
}

/* What is neither small nor medium goes to glibc, which knows how to complain of a malformed block. */
INLINE bool is_small(const void *block)
{
    size_t allowed = (size_t)(CACHE_SMALL_LISTS - 1) * CACHE_GRANULE | ORDINARY_FLAGS;
    return LIKELY(is_aligned(block)) &&
           LIKELY(!((glibc_header(block) - (size_t)CACHE_LEAST_GRANULES * CACHE_GRANULE) & ~allowed));
}

INLINE struct list *small_list(struct cache *cache, size_t granules)
{
    return (struct list *)((char *)cache->lists + (granules - CACHE_LEAST_GRANULES) * sizeof(struct list));
}

/* An odd count of lists spreads the powers of two. */
INLINE size_t medium_index(size_t granules)
{
    return (uint32_t)granules % CACHE_MEDIUM_LISTS;
}

INLINE struct list *medium_list(struct cache *cache, size_t granules)
{
    return &cache->lists[CACHE_SMALL_LISTS + medium_index(granules)];
}

INLINE bool has_medium_list(const struct cache *cache, size_t granules)
{
    return granules && cache->medium_granules[medium_index(granules)] == granules;
}

/* As glibc does for medium sizes, this asks the next block's header. */
INLINE bool is_in_use(const void *block)
{
    return glibc_header((const char *)block + granules_of(block) * CACHE_GRANULE) & NEIGHBOUR_IN_USE;
}

INLINE bool is_listed_medium(const struct cache *cache, const void *block)
{
    return is_aligned(block) && !(glibc_header(block) % CACHE_GRANULE & ~(size_t)ORDINARY_FLAGS) &&
           has_medium_list(cache, granules_of(block)) && is_in_use(block);
}

INLINE size_t granules_in(const struct cache *cache, size_t index)
{
    return index < CACHE_SMALL_LISTS ? index + CACHE_LEAST_GRANULES
                                     : cache->medium_granules[index - CACHE_SMALL_LISTS];
}

INLINE bool seems_freed(const struct cache *cache, const struct cached *block)
{
    return UNLIKELY((block->key ^ cache->key) <= 1);
}

/* A link is mixed with the random bits of its own address, so that a stray write cannot aim it. glibc
   does the same with the page before, so a link that it wrote over ours always reads as misaligned. */
INLINE uintptr_t mangled(const struct cached *holder, uintptr_t link)
{
    return link ^ ((uintptr_t)holder + (1 << PAGE_BITS)) >> PAGE_BITS;
}

INLINE struct cached *next_of(const struct cached *block)
{
    return (struct cached *)mangled(block, block->link); // NOLINT(performance-no-int-to-ptr)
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
    /* The next request reads that block, and after a burst of frees it is far away. */
    __builtin_prefetch(list->first);
    list->room++;
    first->key = 0;
    return first;
}

/* LIST has a first block. */
INLINE void *pop_or_die(const struct cache *cache, struct list *list)
{
    if (!is_intact(cache, list->first))
        DIE(corrupted);
    return pop(list);
}

/* LIST has room, and BLOCK does not seem freed. */
INLINE void push(const struct cache *cache, struct list *list, struct cached *block)
{
    block->key = cache->key;
    /* Or GCC would join the two stores, by way of a vector. */
    fence();
    block->link = mangled(block, (uintptr_t)list->first);
    list->first = block;
    list->room--;
}

/* False if BLOCK needs a closer look. */
INLINE bool push_small(struct cache *cache, void *block)
{
    if (!is_small(block) || seems_freed(cache, block))
        return false;
    struct list *list = small_list(cache, granules_of(block));
    if (UNLIKELY(!list->room))
        return false;
    push(cache, list, block);
    return true;
}

/* For a block that seems freed. If it is not in LIST, which may be NULL, glibc judges it next. It may be in
   another thread's cache or another module's, which will then miss its key. */
SELDOM void refuse_if_cached(const struct cache *cache, const struct list *list, struct cached *block)
{
    for (const struct cached *at = list ? list->first : NULL; at; at = next_of(at)) {
        if (at == block)
            DIE(freed_twice);
        if (!is_intact(cache, at))
            DIE(corrupted);
    }
    if (block->key == cache->key)
        block->key = 0;
}

#endif
