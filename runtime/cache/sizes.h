/* SPDX-License-Identifier: 0BSD */
/* The sizes that the thread cache holds, on x86-64. */
#ifndef UNHEAP_CACHE_SIZES_H
#define UNHEAP_CACHE_SIZES_H

enum {
    CACHE_GRANULE = 16, /* A block with its header is a multiple of this, and so is its address. */
    CACHE_HEADER = 8,   /* The word before a block: that size, plus flags. */
    CACHE_LEAST_GRANULES = 2,
    /* Small sizes are those of glibc's own per-thread cache. Each has a list. */
    CACHE_SMALL_LISTS = 64,
    CACHE_LARGEST_SMALL = (CACHE_LEAST_GRANULES + CACHE_SMALL_LISTS - 1) * CACHE_GRANULE - CACHE_HEADER,
    /* Medium sizes take turns at a few lists. Both numbers are guesses: programs have few sizes of buffer,
       and filling a larger block costs far more than allocating it. */
    CACHE_MEDIUM_LISTS = 15,
    CACHE_LARGEST_MEDIUM = 64 * 1024 + CACHE_HEADER,
    CACHE_LISTS = CACHE_SMALL_LISTS + CACHE_MEDIUM_LISTS,
};

#endif
