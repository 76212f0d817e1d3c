/* SPDX-License-Identifier: 0BSD */
/* The pool's routines for a described allocator, whose heap only the user's own code can call. Each returns
   NULL where that heap has to serve, as it does for a size of zero. To be included after pool-routines.h. */

enum {
    /* Text is formatted before its length is known. A guess at a length that most text stays below. */
    LONG_TEXT = 256,
    /* After a text that had no room, its site leaves this many to the library, and one more for each few
       bytes. Measured with callgrind on glibc 2.36: in the worst mix of lengths, the
       attempts in vain then add about a tenth to a site's instructions. */
    SKIPS_PER_WASTED_TEXT = 8,
    WASTED_BYTES_PER_SKIP = 2,
};

APART bool searches_for(size_t size, struct unheap_pool *pool)
{
    return has_new_run(pool, size);
}

__attribute__((noinline)) void *ROUTINE(try_malloc)(size_t size, void *handle SITE_PARAMETER)
{
    struct unheap_pool *pool = pool_of(handle);
    if (LIKELY(permits(handle)) && LIKELY(size) &&
        (fits_run(pool, size) || (pool->credit > 0 && searches_for(size, pool)))) {
        SERVED(size);
        return bump(pool, size);
    }
    MISSED(permits(handle) ? POOL_MISS_NO_ROOM : POOL_MISS_NO_PERMIT);
    note_spill(pool);
    return NULL;
}

/* Ends BLOCK, if it is the pool's, once a request to resize it to SIZE has given MOVED. */
void ROUTINE(hand_over)(void *moved, void *block, size_t size, void *handle)
{
    if (!holds(pool_of(handle), block) || (!moved && size))
        return;
    size_t held = *header_of(block) - POOL_HEADER;
    if (size)
        memcpy(moved, block, held < size ? held : size);
    give_back(pool_of(handle), block);
}

void *ROUTINE(try_realloc)(void *block, size_t size, void *handle SITE_PARAMETER)
{
    struct unheap_pool *pool = pool_of(handle);
    if (!holds(pool, block))
        return block ? NULL : ROUTINE(try_malloc)(size, handle SITE);
    size_t held = *header_of(block) - POOL_HEADER;
    if (size - 1 >= held) {
        if (!size || !may_grow_in_place(pool, block, size)) {
            if (size && !is_worth_copying(held, size)) {
                MISSED(POOL_MISS_SMALL_STEP);
                note_spill(pool);
                return NULL;
            }
            void *moved = ROUTINE(try_malloc)(size, (char *)pool + POOL_PERMIT SITE);
            if (moved)
                ROUTINE(hand_over)(moved, block, size, handle);
            return moved;
        }
        grow_last_block(pool, block, size);
    }
    SERVED(size);
    return block;
}

/* Returns the bytes that text may take where the next block will be. SKIPS is the site's own, and outlives
   the pool. Threads may race for it, which only changes how soon the site tries again. */
size_t ROUTINE(room_for_text)(volatile size_t *skips, void *handle)
{
    struct unheap_pool *pool = pool_of(handle);
    size_t left = *skips;
    if (UNLIKELY(left)) {
        *skips = left - 1;
    } else if (permits(handle)) {
        if (room(pool) < LONG_TEXT && pool->credit > 0)
            searches_for(LONG_TEXT, pool);
        if (room(pool))
            return room(pool) - POOL_HEADER;
    }
    note_spill(pool);
    return 0;
}

/* Makes a block of the text that has been written there, if its SIZE bytes had room. */
void *ROUTINE(keep_text)(size_t size, volatile size_t *skips, void *handle SITE_PARAMETER)
{
    struct unheap_pool *pool = pool_of(handle);
    if (LIKELY(size) && fits_run(pool, size)) {
        SERVED(size);
        return bump(pool, size);
    }
    *skips = SKIPS_PER_WASTED_TEXT + size / WASTED_BYTES_PER_SKIP;
    note_spill(pool);
    return NULL;
}
