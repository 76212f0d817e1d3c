/* SPDX-License-Identifier: 0BSD */
/* The pool's routines, compiled once plain and once counted. The including file defines ROUTINE(name),
   SITE_PARAMETER, SITE, HEAP(name), SERVED(size), MISSED(why) and IS_COUNTED, and so says which. */
#include "../routine.h"
#include "pool.h"

#include <stdint.h>
#include <string.h>

/* A search for free bytes may spend only the instructions that the pool has saved, which it keeps as credit.
   By callgrind, passing one block takes about 7, which is the unit here; and a block that the pool serves and
   takes back saves about 90 on glibc's fastest path. A search starts only with credit in hand, and may
   overdraw it by one round of the pool. A free earns more than its block can have cost in that round. */
enum {
    CREDIT_PER_FREE = 9,
    COST_PER_SEARCH = 4,
    COST_PER_LIVE_BLOCK = 1,
    COST_PER_SHORT_RUN = 2,
    /* Above this size glibc has no per-thread cache, and a block costs it about 140 instructions more. */
    LARGEST_CACHED = 1032,
    CREDIT_PER_UNCACHED_BLOCK = 16,
    /* Far from overflow, and more than any search takes. */
    MOST_CREDIT = 1 << 24,
};

INLINE struct unheap_pool *pool_of(void *handle)
{
    return (struct unheap_pool *)((char *)handle - ((uintptr_t)handle & (POOL_ALIGNMENT - 1)));
}

INLINE bool permits(const void *handle)
{
    return (uintptr_t)handle & POOL_PERMIT;
}

INLINE bool holds(const struct unheap_pool *pool, const void *block)
{
    return (uintptr_t)block - (uintptr_t)pool < pool->size;
}

INLINE char *first_block(struct unheap_pool *pool)
{
    return (char *)pool + POOL_FIRST_BLOCK;
}

INLINE size_t *header_at(char *address)
{
    return (size_t *)address;
}

INLINE size_t *header_of(void *block)
{
    return header_at((char *)block - POOL_HEADER);
}

INLINE size_t room(const struct unheap_pool *pool)
{
    return (size_t)(pool->limit - pool->top);
}

/* The first test settles a full pool, and keeps the rounding from wrapping. */
INLINE bool fits_run(const struct unheap_pool *pool, size_t size)
{
    return LIKELY(size < room(pool)) && LIKELY(pool_block_size(size) <= room(pool));
}

INLINE void *bump(struct unheap_pool *pool, size_t size)
{
    char *start = pool->top;
    pool->top = start + pool_block_size(size);
    pool->live++;
    *header_at(start) = pool_block_size(size);
    return start + POOL_HEADER;
}

INLINE void make_empty(struct unheap_pool *pool, size_t size)
{
    pool->top = first_block(pool);
    pool->limit = (char *)pool + size - POOL_HEADER;
    pool->credit = 0;
}

/* A pool that serves one request of a server after another empties each time, and so needs no search. */
INLINE void give_back(struct unheap_pool *pool, void *block)
{
    if (LIKELY(--pool->live)) {
        *header_of(block) += POOL_FREE;
        pool->credit += CREDIT_PER_FREE;
    } else {
        make_empty(pool, pool->size);
    }
}

/* Joins the free neighbours among the blocks that start from AT to before STOP. Each run that is longer than
   the current one replaces it, until one has NEEDED bytes. */
INLINE bool search(struct unheap_pool *pool, char *at, const char *stop, size_t needed, ptrdiff_t *credit)
{
    while (at < stop) {
        if (!(*header_at(at) & POOL_FREE)) {
            at += *header_at(at);
            *credit -= COST_PER_LIVE_BLOCK;
            continue;
        }
        char *run = at;
        do
            at += *header_at(at) - POOL_FREE;
        while (*header_at(at) & POOL_FREE);
        size_t length = (size_t)(at - run);
        if (length >= needed || length > room(pool)) {
            pool->top = run;
            pool->limit = at;
            if (length >= needed)
                return true;
        }
        *header_at(run) = length + POOL_FREE;
        *credit -= COST_PER_SHORT_RUN;
    }
    return false;
}

/* Goes round the pool once from the current run, for one of NEEDED bytes. */
INLINE bool find_run(struct unheap_pool *pool, size_t needed)
{
    char *start = pool->top;
    char *end = (char *)pool + pool->size - POOL_HEADER;
    ptrdiff_t credit = pool->credit - COST_PER_SEARCH;
    if (room(pool))
        *header_at(start) = room(pool) + POOL_FREE;
    *header_at(end) = 0; /* Not free, so that no run passes it. */
    bool found =
        search(pool, start, end, needed, &credit) || search(pool, first_block(pool), start, needed, &credit);
    pool->credit = (int32_t)(credit < MOST_CREDIT ? credit : MOST_CREDIT);
    return found;
}

/* The pool that stands for none is read-only, but never whole. */
INLINE void note_spill(struct unheap_pool *pool)
{
    if (!IS_COUNTED && UNLIKELY(pool->is_whole))
        pool->is_whole = false;
}

INLINE void *from_heap(size_t size, struct unheap_pool *pool SITE_PARAMETER)
{
    note_spill(pool);
    return HEAP(malloc)(size SITE);
}

INLINE void *overflow(size_t size, struct unheap_pool *pool SITE_PARAMETER)
{
    MISSED(POOL_MISS_NO_ROOM);
    return from_heap(size, pool SITE);
}

INLINE bool has_new_run(struct unheap_pool *pool, size_t size)
{
    if (size >= pool->size || !find_run(pool, pool_block_size(size)))
        return false;
    if (size > LARGEST_CACHED)
        pool->credit += CREDIT_PER_UNCACHED_BLOCK;
    return true;
}

APART void *from_new_run(size_t size, struct unheap_pool *pool SITE_PARAMETER)
{
    if (!has_new_run(pool, size))
        return overflow(size, pool SITE);
    SERVED(size);
    return bump(pool, size);
}

INLINE void *from_beyond_run(size_t size, struct unheap_pool *pool SITE_PARAMETER)
{
    return LIKELY(pool->credit <= 0) ? overflow(size, pool SITE) : from_new_run(size, pool SITE);
}

__attribute__((noinline)) void *ROUTINE(malloc)(size_t size, void *handle SITE_PARAMETER)
{
    struct unheap_pool *pool = pool_of(handle);
    if (!LIKELY(permits(handle))) {
        MISSED(POOL_MISS_NO_PERMIT);
        return from_heap(size, pool SITE);
    }
    if (!fits_run(pool, size))
        return from_beyond_run(size, pool SITE);
    SERVED(size);
    return bump(pool, size);
}

/* Large blocks go to the heap's calloc, which need not clear fresh pages. */
APART void *calloc_beyond_run(size_t count, size_t size, void *handle SITE_PARAMETER)
{
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || total >= pool_of(handle)->size) {
        MISSED(permits(handle) ? POOL_MISS_NO_ROOM : POOL_MISS_NO_PERMIT);
        note_spill(pool_of(handle));
        return HEAP(calloc)(count, size SITE);
    }
    void *block = ROUTINE(malloc)(total, handle SITE);
    return block ? memset(block, 0, total) : NULL;
}

void *ROUTINE(calloc)(size_t count, size_t size, void *handle SITE_PARAMETER)
{
    size_t total = 0;
    if (UNLIKELY(__builtin_mul_overflow(count, size, &total)) || UNLIKELY(!permits(handle)) ||
        !fits_run(pool_of(handle), total))
        return calloc_beyond_run(count, size, handle SITE);
    SERVED(total);
    return cleared(bump(pool_of(handle), total), total);
}

void ROUTINE(free)(void *block, void *handle)
{
    if (holds(pool_of(handle), block))
        give_back(pool_of(handle), block);
    else
        HEAP(free)(block);
}

INLINE void grow_last_block(struct unheap_pool *pool, void *block, size_t size)
{
    *header_of(block) = pool_block_size(size);
    pool->top = (char *)header_of(block) + pool_block_size(size);
}

INLINE bool may_grow_in_place(const struct unheap_pool *pool, void *block, size_t size)
{
    return (char *)header_of(block) + *header_of(block) == pool->top &&
           size <= (size_t)(pool->limit - (char *)block);
}

/* Copying this much takes about the instructions of a realloc that glibc does in place. A larger block that
   grows by small steps goes to the heap, rather than be copied at each. */
enum { CHEAP_COPY = 2048 };

INLINE bool is_worth_copying(size_t held, size_t size)
{
    return held <= CHEAP_COPY || size >= held + held / 2;
}

APART void *relocate(void *block, size_t size, struct unheap_pool *pool SITE_PARAMETER)
{
    size_t held = *header_of(block) - POOL_HEADER;
    void *moved = NULL; /* As the C library does, a size of zero frees. */
    if (size && is_worth_copying(held, size)) {
        moved = ROUTINE(malloc)(size, (char *)pool + POOL_PERMIT SITE);
    } else if (size) {
        MISSED(POOL_MISS_SMALL_STEP);
        moved = from_heap(size, pool SITE);
    }
    if (moved)
        memcpy(moved, block, held);
    if (moved || !size)
        give_back(pool, block);
    return moved;
}

__attribute__((noinline)) void *ROUTINE(realloc)(void *block, size_t size, void *handle SITE_PARAMETER)
{
    struct unheap_pool *pool = pool_of(handle);
    if (!holds(pool, block))
        return block ? HEAP(realloc)(block, size SITE) : ROUTINE(malloc)(size, handle SITE);
    size_t held = *header_of(block) - POOL_HEADER;
    if (size - 1 >= held) {
        if (!size || !may_grow_in_place(pool, block, size))
            return relocate(block, size, pool SITE);
        grow_last_block(pool, block, size);
    }
    SERVED(size);
    return block;
}

/* The heap refuses the largest size as reallocarray refuses an overflow: with ENOMEM, and the block stays. */
void *ROUTINE(reallocarray)(void *block, size_t count, size_t size, void *handle SITE_PARAMETER)
{
    size_t total = 0;
    return ROUTINE(realloc)(block, __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total,
                            handle SITE);
}
