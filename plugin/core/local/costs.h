/* What the rewrites are weighed by, in instructions. Counted with callgrind, for GCC 12 and glibc 2.36. */
#ifndef UNHEAP_COSTS_H
#define UNHEAP_COSTS_H

#include <stdint.h>

enum {
    /* A malloc and its free, when glibc's per-thread cache serves them. */
    ALLOCATION_COST = 135,
    /* Starting a pool, and taking one block from it and giving it back. */
    POOL_COST = 50,
    /* x86-64's sixteen, less the stack pointer and a guess at those in use. Further values live in the frame.
     */
    FREE_REGISTERS = 12,
};

/* Of a copy in memory: a load and a store for each 16 bytes. */
static inline int64_t copy_cost(int64_t bytes)
{
    return bytes / 8;
}

#endif
