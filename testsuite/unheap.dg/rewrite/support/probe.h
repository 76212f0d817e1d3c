/* What the tests of rewrites and the traps share. They are linked with probe.c, which watches the allocator. */
#ifndef PROBE_H
#define PROBE_H

#define _GNU_SOURCE
#include <assert.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOINLINE keeps a frame but leaves the body open to analysis. Nothing is known of a CASE's callers. */
#define NOINLINE __attribute__((noinline))
#define CASE __attribute__((noipa))
#define UNUSED __attribute__((unused))

#define CHECK(condition) assert(condition)

/* CONDITION holds, calls the allocator that often, and leaks nothing. It may leave one block in `published`. */
#define EXPECT(condition, allocations) EXPECT_BETWEEN(condition, allocations, allocations)
#define EXPECT_BETWEEN(condition, least, most) (probe_begin(), probe_end(__LINE__, (condition), least, most))

extern void *volatile published;

void probe_begin(void);
void probe_end(int line, int holds, long least, long most);

/* Blocks that are live now, and the most that were since probe_begin. A run that ends with any fails. */
long heap_live(void);
long heap_peak(void);
void heap_forget_live(void);

/* The allocator grants this many more requests, then fails. A negative number lifts the limit. */
void heap_fail_after(long requests);

/* Returns its argument, which the optimizer cannot know. */
long opaque(long value);

/* Overwrites the dead stack below the caller. */
void scribble(void);

/* Visible to the analysis, and neither keeps nor frees its argument. */
static UNUSED NOINLINE void fill(void *block, size_t size, unsigned seed)
{
    unsigned char *bytes = block;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (unsigned char)(seed + 7 * i);
}

static UNUSED NOINLINE int holds(const void *block, size_t size, unsigned seed)
{
    const unsigned char *bytes = block;
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != (unsigned char)(seed + 7 * i))
            return 0;
    return 1;
}

#endif
