/* A scenario is one function, written twice: with the heap, and (under BY_HAND) as a careful
   programmer would write it without. Both give the same results; the second is the speed limit. */
#ifndef SCENARIO_H
#define SCENARIO_H
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t scenario(uint64_t seed);

/* Defined in the driver, so the optimizer knows nothing about them. */
extern const char *const words[8];
extern void *volatile published;
_Noreturn void out_of_memory(void);

#define NOINLINE __attribute__((noinline))

static inline double unit(uint64_t seed, int shift)
{
    return (double)(int)((seed >> shift) & 1023) / 1024;
}
#endif
