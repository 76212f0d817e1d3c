/* SPDX-License-Identifier: 0BSD */
/* The sizes that the thread cache holds: those of glibc's own per-thread cache on x86-64. */
#ifndef UNHEAP_CACHE_SIZES_H
#define UNHEAP_CACHE_SIZES_H

enum {
    CACHE_GRANULE = 16, /* A block with its header is a multiple of this, and so is its address. */
    CACHE_HEADER = 8,   /* The word before a block: that size, plus flags. */
    CACHE_LEAST_GRANULES = 2,
    CACHE_LISTS = 64,
    CACHE_LARGEST_REQUEST = (CACHE_LEAST_GRANULES + CACHE_LISTS - 1) * CACHE_GRANULE - CACHE_HEADER,
};

#endif
