/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The pool's routines, over a heap that counts its blocks and refuses large ones. */
#include "core-random.h"
#include "runtime-suite.h"

#include <stdlib.h>

enum { LARGEST_ON_HEAP = 1 << 20, POOL_BYTES = 2048, MOST_LIVE = 24 };

static long heap_calls, heap_live;

static void *counted(void *block)
{
    heap_calls++;
    heap_live += block != NULL;
    return block;
}

static void *heap_malloc(size_t size)
{
    void *block = size > LARGEST_ON_HEAP ? NULL : malloc(size);
    return counted(block ? memset(block, 0xa5, size) : NULL);
}

static void *heap_calloc(size_t count, size_t size)
{
    return counted(count > LARGEST_ON_HEAP || size > LARGEST_ON_HEAP ? NULL : calloc(count, size));
}

static void heap_free(void *block)
{
    heap_live -= block != NULL;
    free(block);
}

static void *heap_realloc(void *block, size_t size)
{
    return size > LARGEST_ON_HEAP ? NULL : realloc(block, size);
}

#define ROUTINE(name) pool_##name
#define IS_COUNTED false
#define SITE_PARAMETER
#define SITE
#define HEAP(name) heap_##name
#define SERVED(size) (void)(size)
#define MISSED(why) (void)0
#include "pool/pool-routines.h"

#include "pool/pool-inline.h"

struct model {
    unsigned char *block;
    size_t size;
    unsigned char mark;
};

static char *pool, *handle;

/* On the heap, so that ASan sees a step past either end. */
static void new_pool(size_t size)
{
    free(pool);
    pool = memset(aligned_alloc(POOL_ALIGNMENT, size), 0xa5, size);
    pool_start(pool_of(pool), size);
    handle = pool + POOL_PERMIT;
    heap_calls = heap_live = 0;
}

static void set_up(void)
{
    new_pool(POOL_BYTES);
}

static bool in_pool(const void *block)
{
    return holds(pool_of(handle), block);
}

static bool is_filled(const unsigned char *block, size_t size, unsigned char mark)
{
    return !size || (block[0] == mark && memcmp(block, block + 1, size - 1) == 0);
}

static void change(struct model *model)
{
    size_t size = random_between(model->block != NULL, random_between(0, 9) ? 80 : 700);
    void *permit = random_between(0, 15) ? handle : pool;
    if (model->block && random_between(0, 1)) {
        pool_free(model->block, permit);
        *model = (struct model){0};
        return;
    }
    if (model->block || !random_between(0, 2)) {
        model->block = pool_realloc(model->block, size, permit);
        CU_ASSERT(is_filled(model->block, smaller(size, model->size), model->mark));
    } else if (random_between(0, 1)) {
        model->block = pool_calloc(size, 1, permit);
        CU_ASSERT(is_filled(model->block, size, 0));
    } else {
        model->block = pool_malloc(size, permit);
    }
    CU_ASSERT(model->block && (uintptr_t)model->block % POOL_ALIGNMENT == 0);
    CU_ASSERT(!in_pool(model->block) || in_pool(model->block + size));
    model->size = size;
    model->mark = random_between(1, 255);
    memset(model->block, model->mark, size);
}

static void random_use_keeps_blocks_apart_and_whole(void)
{
    long served = 0;
    for (size_t bytes = POOL_OVERHEAD; bytes <= 2 * POOL_BYTES; bytes += 5 * POOL_ALIGNMENT) {
        struct model models[MOST_LIVE] = {0};
        new_pool(bytes);
        for (int turn = 0; turn < 2000; turn++) {
            struct model *changed = &models[random_between(0, MOST_LIVE - 1)];
            change(changed);
            served += in_pool(changed->block);
            for (const struct model *other = models; other != models + MOST_LIVE; other++) {
                CU_ASSERT_FATAL(is_filled(other->block, other->size, other->mark));
                CU_ASSERT_FATAL(other == changed || !other->block || other->block != changed->block);
            }
        }
        for (int i = 0; i < MOST_LIVE; i++)
            pool_free(models[i].block, handle);
        CU_ASSERT(heap_live == 0);
    }
    CU_ASSERT(served > 20000);
}

static void churn_in_any_order_never_needs_the_heap(void)
{
    void *blocks[8] = {0};
    for (int turn = 0; turn < 100000; turn++) {
        void **block = &blocks[random_between(0, 7)];
        pool_free(*block, handle);
        *block = pool_malloc(random_between(0, 56), handle);
    }
    CU_ASSERT(heap_calls == 0);
}

/* However much its searches have overdrawn. */
static void a_pool_that_empties_serves_again(void)
{
    for (int round = 0; round < 2000; round++) {
        void *blocks[MOST_LIVE] = {0};
        int count = random_between(1, MOST_LIVE);
        for (int turn = random_between(0, 200); turn > 0; turn--) {
            void **block = &blocks[random_between(0, count - 1)];
            pool_free(*block, handle);
            *block = pool_malloc(random_between(0, random_between(0, 3) ? 100 : POOL_BYTES), handle);
        }
        for (int i = 0; i < count; i++)
            pool_free(blocks[i], handle);
        void *all = pool_malloc(POOL_BYTES - POOL_OVERHEAD - POOL_HEADER, handle);
        CU_ASSERT_FATAL(in_pool(all));
        pool_free(all, handle);
    }
}

static void the_last_block_grows_in_place_to_the_last_byte(void)
{
    size_t most = POOL_BYTES - POOL_OVERHEAD - POOL_HEADER;
    void *block = pool_malloc(1, handle);
    for (size_t size = 2; size <= most; size++)
        CU_ASSERT_FATAL(pool_realloc(block, size, handle) == block);
    unsigned char *moved = pool_realloc(memset(block, 7, most), most + 1, handle);
    CU_ASSERT(!in_pool(moved) && is_filled(moved, most, 7));
    pool_free(moved, handle);
    CU_ASSERT(pool_malloc(most, handle) == block);
    CU_ASSERT(!pool_realloc(block, 0, handle) && pool_malloc(most, handle) == block);
}

static void impossible_sizes_fail_and_lose_nothing(void)
{
    unsigned char *block = memset(pool_malloc(8, handle), 7, 8);
    for (size_t size = SIZE_MAX - 64; size; size++)
        CU_ASSERT(!pool_malloc(size, handle) && !pool_realloc(block, size, handle));
    CU_ASSERT(!pool_reallocarray(block, SIZE_MAX / 2 + 2, 2, handle));
    CU_ASSERT(pool_reallocarray(block, 8, 8, handle) == block);
    CU_ASSERT(!pool_calloc(SIZE_MAX / 2 + 2, 2, handle));
    CU_ASSERT(!pool_calloc((size_t)1 << 32, (size_t)1 << 32, handle));
    CU_ASSERT(is_filled(block, 8, 7) && !(*header_at((char *)block - POOL_HEADER) & POOL_FREE));
}

static void only_a_permit_opens_the_pool(void)
{
    for (int bits = 0; bits < POOL_ALIGNMENT; bits++) {
        void *blocks[] = {pool_malloc(8, pool + bits), pool_calloc(1, 8, pool + bits),
                          pool_realloc(NULL, 8, pool + bits)};
        for (int i = 0; i < 3; i++) {
            CU_ASSERT(in_pool(blocks[i]) == (bits & POOL_PERMIT));
            pool_free(blocks[i], pool + bits);
        }
    }
    CU_ASSERT(heap_live == 0);
}

static void the_pool_is_whole_until_the_heap_serves(void)
{
    for (int way = 0; way < 5; way++) {
        new_pool(POOL_BYTES);
        void *block = pool_realloc(pool_calloc(1, 8, handle), 64, handle);
        CU_ASSERT(pool_is_whole(pool_of(pool)) && heap_calls == 0);
        block = way == 0   ? pool_malloc(POOL_BYTES, handle)
                : way == 1 ? pool_calloc(POOL_BYTES, 1, handle)
                : way == 2 ? pool_calloc(POOL_BYTES - 64, 1, handle)
                : way == 3 ? pool_realloc(block, POOL_BYTES, handle)
                           : pool_malloc(8, pool);
        CU_ASSERT(!pool_is_whole(pool_of(pool)) && heap_calls == 1);
        pool_free(block, handle);
    }
}

int main(void)
{
    CU_TestInfo tests[] = {
        TEST(random_use_keeps_blocks_apart_and_whole), TEST(churn_in_any_order_never_needs_the_heap),
        TEST(a_pool_that_empties_serves_again),        TEST(the_last_block_grows_in_place_to_the_last_byte),
        TEST(impossible_sizes_fail_and_lose_nothing),  TEST(only_a_permit_opens_the_pool),
        TEST(the_pool_is_whole_until_the_heap_serves), CU_TEST_INFO_NULL,
    };
    return run_tests("pool", set_up, tests);
}
