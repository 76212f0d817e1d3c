/* SPDX-License-Identifier: 0BSD */
/* A pool: stack bytes that serve blocks of any size, freed in any order, with the heap behind them.

   A block is an 8-byte header, then its bytes at a multiple of 16. The header holds the block's whole size,
   plus POOL_FREE once it is freed. Blocks and the current run together tile the pool, from POOL_FIRST_BLOCK
   to 8 bytes before its end.

   Objects built with `count` start a pool and read its size themselves, and leave the rest to libunheap. So
   the first 32 bytes, and the values that they start with, may not change. */
#ifndef UNHEAP_POOL_H
#define UNHEAP_POOL_H

#include <stddef.h>
#include <stdint.h>

struct unheap_pool {
    char *top, *limit; /* The current run of free bytes. */
    size_t size;       /* Of the whole pool, from this structure on. */
    int32_t credit;    /* What frees have earned, less what searches have spent. */
    uint32_t live;     /* Blocks. */
    size_t is_whole;   /* The heap has served none of its requests. Not under `count`. */
};

enum {
    POOL_HEADER = 8,
    POOL_ALIGNMENT = 16,
    POOL_FIRST_BLOCK = 40,
    POOL_OVERHEAD = POOL_FIRST_BLOCK + POOL_HEADER,
    POOL_FREE = 1,
    /* A handle is a pool's address, plus this if new blocks may come from it. The other low bits are ignored.
     */
    POOL_PERMIT = 1,
};

/* Why a request goes past a pool. */
enum pool_miss {
    POOL_MISS_NO_ROOM,
    POOL_MISS_NO_PERMIT,
    POOL_MISS_SMALL_STEP, /* A large block grows by too little to be worth copying. */
    POOL_MISSES
};

static inline size_t pool_block_size(size_t request)
{
    return (request + POOL_HEADER + POOL_ALIGNMENT - 1) & ~(size_t)(POOL_ALIGNMENT - 1);
}

#endif
