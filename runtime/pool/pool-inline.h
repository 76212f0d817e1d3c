/* SPDX-License-Identifier: 0BSD */
/* What the plugin writes into the user's own functions. It replaces each call of a parameter by code of its
   own, so there is one such call of each. To be included after pool-routines.h. */

void pool_start(struct unheap_pool *pool, size_t size)
{
    make_empty(pool, size);
    pool->live = 0;
    pool->size = size;
    pool->is_whole = true;
}

/* The next requests then get a block if any run of free bytes has room. */
void pool_grant_credit(struct unheap_pool *pool)
{
    pool->credit = MOST_CREDIT;
}

size_t pool_is_whole(const struct unheap_pool *pool)
{
    return pool->is_whole;
}

void *pool_next_block(const struct unheap_pool *pool)
{
    return pool->top + POOL_HEADER;
}

size_t pool_holds(const struct unheap_pool *pool, const void *block)
{
    return holds(pool, block);
}

void pool_if_holds(const struct unheap_pool *pool, const void *block, void (*inside)(void))
{
    if (LIKELY(holds(pool, block)))
        inside();
}

/* A size that is known to be small needs one test less. */
void pool_take(struct unheap_pool *pool, size_t size, bool is_small, size_t permitted,
               void (*served)(void *block), void (*refused)(void))
{
    if (LIKELY(permitted) &&
        (is_small ? LIKELY((uintptr_t)pool->top + pool_block_size(size) <= (uintptr_t)pool->limit)
                  : fits_run(pool, size)))
        served(bump(pool, size));
    else
        refused();
}

APART void *pool_refill(size_t size, struct unheap_pool *pool)
{
    return from_beyond_run(size, pool);
}

APART void *pool_spill(size_t size, struct unheap_pool *pool)
{
    return from_heap(size, pool);
}

/* After pool_take has refused. It does not repeat those tests, as the malloc routine would. */
void *pool_take_elsewhere(struct unheap_pool *pool, size_t size, size_t permitted)
{
    return permitted ? pool_refill(size, pool) : pool_spill(size, pool);
}

void pool_release(struct unheap_pool *pool, void *block, void (*outside)(void))
{
    if (LIKELY(holds(pool, block))) {
        /* Or GCC would take the header for bytes outside the object that BLOCK points to. */
        FORGET(block);
        give_back(pool, block);
    } else {
        outside();
    }
}
