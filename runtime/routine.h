/* SPDX-License-Identifier: 0BSD */
/* What the pool's routines and the cache's have in common. */
#ifndef UNHEAP_ROUTINE_H
#define UNHEAP_ROUTINE_H

#include <stdbool.h>
#include <stddef.h>

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define INLINE static inline __attribute__((always_inline))
/* For the rarer cases, so that the common ones save no register. */
#define APART static __attribute__((noinline))
/* For what runs about once in a thread. It is compiled for size. */
#define SELDOM static __attribute__((noinline, cold))

/* GCC forgets what it knew of VARIABLE's value. It is no instruction. */
#define FORGET(variable) __asm__("" : "+r"(variable))

#endif
