/* Sees the cache from outside. A preloaded counter would make it stand aside, but glibc counts a cached block
   as in use. */
#include "../../hazards/hazard.h"

/* Far more than the seven of each size that glibc's own per-thread cache holds. */
enum { BLOCKS = 100 };

typedef void *taker(size_t);
typedef void giver(void *);

static UNUSED NOIPA void *take(size_t size)
{
    return malloc(size);
}

static UNUSED NOIPA void give(void *block)
{
    free(block);
}

static UNUSED NOIPA void *hidden(void *block)
{
    return block;
}

/* These go straight to glibc, since unheap stands down in them. */
static UNUSED NOIPA __attribute__((optimize("O0"))) void *plain_take(size_t size)
{
    return malloc(size);
}

static UNUSED NOIPA __attribute__((optimize("O0"))) void plain_give(void *block)
{
    free(block);
}

static UNUSED NOIPA void churn(taker *taking, giver *giving, size_t size, int count)
{
    void **blocks = __builtin_alloca(count * sizeof *blocks);
    for (int i = 0; i < count; i++) {
        CHECK(blocks[i] = taking(size));
        memset(blocks[i], 0xee, size);
    }
    for (int i = 0; i < count; i++)
        giving(blocks[i]);
}

/* Any thread but the first makes about a thousand requests before its cache starts. */
static UNUSED NOIPA void start_cache(void)
{
    for (int i = 0; i < 1100; i++)
        give(take(8));
}

/* Whether TAKING finds blocks that GIVING has kept from glibc. */
static UNUSED NOIPA int are_cached(taker *taking, giver *giving, size_t size)
{
    void *blocks[BLOCKS];
    /* glibc may hand out a block that is too large at first. */
    for (int round = 0; round < 3; round++)
        churn(taking, giving, size, BLOCKS);
    long before = heap_in_use();
    for (int i = 0; i < BLOCKS; i++)
        CHECK(blocks[i] = taking(size));
    long growth = heap_in_use() - before;
    for (int i = 0; i < BLOCKS; i++)
        giving(blocks[i]);
    return growth < (long)(size < 32 ? 32 : size) * BLOCKS / 2;
}

static UNUSED int cache_runs(void)
{
    start_cache();
    return are_cached(take, give, 200);
}
