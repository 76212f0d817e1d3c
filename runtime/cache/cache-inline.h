/* SPDX-License-Identifier: 0BSD */
/* What the plugin writes into the user's own functions, in code for an executable. It replaces each call of a
   parameter by code of its own. AS_WRITTEN is the user's call.

   The fences are for the compiler's last passes, which still take each block for an object apart from all
   others. To be included after the plain cache-routines.h. */

INLINE void take_or(size_t size, bool may_serve, void (*served)(void *block), void (*missed)(void),
                    void (*as_written)(void))
{
    intptr_t word = THREAD.word;
    struct cache *cache = cache_at(word);
    fence();
    if (LIKELY(word > 0) && LIKELY(may_serve) && LIKELY(size <= CACHE_LARGEST_SMALL) &&
        can_pop(cache, small_list(cache, granules_for(size)))) {
        void *block = pop(small_list(cache, granules_for(size)));
        fence();
        served(block);
        return;
    }
    /* Or GCC would copy the calls below into each way that leads here. */
    FORGET(word);
    if (word < 0)
        as_written();
    else
        missed();
}

void cache_inline_take(size_t size, void (*served)(void *block), void (*missed)(void),
                       void (*as_written)(void))
{
    take_or(size, true, served, missed, as_written);
}

void cache_inline_take_for_calloc(size_t size, void (*served)(void *block), void (*missed)(void),
                                  void (*as_written)(void))
{
    take_or(size, calloc == glibc_calloc, served, missed, as_written);
}

void cache_inline_release(void *block, void (*missed)(void), void (*as_written)(void))
{
    intptr_t word = THREAD.word;
    fence();
    if (UNLIKELY(word <= 0)) {
        as_written();
        return;
    }
    /* Or GCC would take the header for bytes outside the object that BLOCK points to. */
    FORGET(block);
    if (UNLIKELY(!block) || push_small(cache_at(word), block))
        fence();
    else
        missed();
}
