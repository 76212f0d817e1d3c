/* SPDX-License-Identifier: 0BSD */
/* The pool's routines, compiled once plain and once counted. The including file defines ROUTINE(name),
   SITE_PARAMETER, SITE, HEAP(name), SERVED(size) and so says which. */
#include "pool.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* A search for a new run waits until this share of the pool is free, so that it pays for itself. */
enum { SEARCH_SHARE = 8 };

static inline struct unheap_pool *pool_of(void *handle)
{
    return (struct unheap_pool *)((char *)handle - ((uintptr_t)handle & (POOL_ALIGNMENT - 1)));
}

static inline bool holds(const struct unheap_pool *pool, const void *block)
{
    return (uintptr_t)block - (uintptr_t)pool < pool->size;
}

static inline size_t *header_at(char *address)
{
    return (size_t *)address;
}

static inline size_t room(const struct unheap_pool *pool)
{
    return (size_t)(pool->limit - pool->top);
}

/* Goes round the pool once from the current run, and makes the first run of NEEDED bytes current. */
static inline bool find_run(struct unheap_pool *pool, size_t needed)
{
    char *first = (char *)pool + POOL_FIRST_BLOCK;
    char *end = (char *)pool + pool->size - POOL_HEADER;
    char *at = pool->top;
    size_t spare = pool->spare + room(pool);
    struct unheap_pool longest = {first, first, pool->size, 0};
    if (room(pool))
        *header_at(at) = room(pool) | POOL_FREE;
    for (size_t passed = 0; passed < pool->size;) {
        char *run = at = at == end ? first : at;
        while (at != end && (*header_at(at) & POOL_FREE))
            at += *header_at(at) - POOL_FREE;
        size_t length = (size_t)(at - run);
        if (length >= needed) {
            *pool = (struct unheap_pool){run, at, pool->size, spare > length ? spare - length : 0};
            return true;
        }
        if (length > room(&longest))
            longest = (struct unheap_pool){run, at, pool->size, 0};
        if (length)
            *header_at(run) = length | POOL_FREE;
        else
            at += *header_at(at);
        passed += (size_t)(at - run);
    }
    /* The free bytes are in pieces. Go on with the longest, since the old run may now be part of another,
       and forget the rest, so that the next search waits for more. */
    *pool = longest;
    return false;
}

static inline bool worth_searching(const struct unheap_pool *pool, size_t needed)
{
    return pool->spare >= pool->size / SEARCH_SHARE && pool->spare + room(pool) >= needed;
}

static inline void give_back(struct unheap_pool *pool, void *block)
{
    size_t *header = header_at((char *)block - POOL_HEADER);
    pool->spare += *header;
    *header |= POOL_FREE;
}

static inline void note_spill(struct unheap_pool *pool)
{
    /* The pool that stands for none is read-only. */
    if (pool->size)
        *header_at((char *)pool + POOL_WHOLE) = 0;
}

void *ROUTINE(malloc)(size_t size, void *handle SITE_PARAMETER);

/* Apart, so that the common case saves no register. */
static __attribute__((noinline)) void *search_or_spill(size_t size, void *handle SITE_PARAMETER)
{
    struct unheap_pool *pool = pool_of(handle);
    size_t needed = pool_block_size(size);
    if (((uintptr_t)handle & POOL_PERMIT) && size < pool->size && worth_searching(pool, needed) &&
        find_run(pool, needed))
        return ROUTINE(malloc)(size, handle SITE);
    note_spill(pool);
    return HEAP(malloc)(size SITE);
}

__attribute__((noinline)) void *ROUTINE(malloc)(size_t size, void *handle SITE_PARAMETER)
{
    struct unheap_pool *pool = pool_of(handle);
    /* A run is a multiple of the alignment, so it holds the block if it holds the header too. */
    if (!((uintptr_t)handle & POOL_PERMIT) || size >= room(pool) || size + POOL_HEADER > room(pool))
        return search_or_spill(size, handle SITE);
    char *block = pool->top;
    pool->top += pool_block_size(size);
    *header_at(block) = pool_block_size(size);
    SERVED(size);
    return block + POOL_HEADER;
}

/* Large blocks go to the heap's calloc, which need not clear fresh pages. */
void *ROUTINE(calloc)(size_t count, size_t size, void *handle SITE_PARAMETER)
{
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total >= pool_of(handle)->size) {
        note_spill(pool_of(handle));
        return HEAP(calloc)(count, size SITE);
    }
    void *block = ROUTINE(malloc)(total, handle SITE);
    return block ? memset(block, 0, total) : NULL;
}

void ROUTINE(free)(void *block, void *handle)
{
    if (holds(pool_of(handle), block))
        give_back(pool_of(handle), block);
    else
        HEAP(free)(block);
}

static __attribute__((noinline)) void *relocate(void *block, size_t size,
                                                struct unheap_pool *pool SITE_PARAMETER)
{
    /* As the C library does, a size of zero frees. */
    void *moved = size ? ROUTINE(malloc)(size, (char *)pool + POOL_PERMIT SITE) : NULL;
    if (moved)
        memcpy(moved, block, *header_at((char *)block - POOL_HEADER) - POOL_HEADER);
    if (moved || !size)
        give_back(pool, block);
    return moved;
}

void *ROUTINE(realloc)(void *block, size_t size, void *handle SITE_PARAMETER)
{
    struct unheap_pool *pool = pool_of(handle);
    if (!holds(pool, block))
        return block ? HEAP(realloc)(block, size SITE) : ROUTINE(malloc)(size, handle SITE);
    char *start = (char *)block - POOL_HEADER;
    size_t held = *header_at(start);
    if (size - 1 >= held - POOL_HEADER) {
        if (!size || start + held != pool->top || size > (size_t)(pool->limit - (char *)block))
            return relocate(block, size, pool SITE);
        *header_at(start) = pool_block_size(size);
        pool->top = start + pool_block_size(size);
    }
    SERVED(size);
    return block;
}
