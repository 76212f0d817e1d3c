/* SPDX-License-Identifier: 0BSD */
/* What the pool's routines and the cache's have in common. */
#ifndef UNHEAP_ROUTINE_H
#define UNHEAP_ROUTINE_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define INLINE static inline __attribute__((always_inline))
/* For the rarer cases, so that the common ones save no register. */
#define APART static __attribute__((noinline))
/* For what runs about once in a thread. It is compiled for size. */
#define SELDOM static __attribute__((noinline, cold))

/* GCC forgets what it knew of VARIABLE's value. It is no instruction. */
#define FORGET(variable) __asm__("" : "+r"(variable))

typedef size_t __attribute__((may_alias)) any_word;

/* Up to about this size, stores beat a call of memset, whose masked stores stall the next load. */
enum { LARGEST_CLEARED_BY_WORDS = 136 };

/* In a pool as on the heap, the block for a request of SIZE has an odd number of words. */
INLINE void *cleared(void *block, size_t size)
{
    if (size > LARGEST_CLEARED_BY_WORDS)
        return memset(block, 0, size);
    any_word *words = block;
    for (*words++ = 0; (char *)words < (char *)block + size; words += 2) {
        words[0] = words[1] = 0;
        /* Or GCC would make the loop a call of memset. */
        FORGET(words);
    }
    return block;
}

#endif
