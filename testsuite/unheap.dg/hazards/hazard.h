/* Shared support for the hazard programs. Include it before anything else.
   The programs assume that allocations of modest size succeed. */
#ifndef HAZARD_H
#define HAZARD_H

#define _GNU_SOURCE
#include <malloc.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOINLINE keeps a frame but leaves the body open to analysis; NOIPA hides it. */
#define NOINLINE __attribute__((noinline))
#ifdef __clang__
#define NOIPA __attribute__((noinline, optnone))
#else
#define NOIPA __attribute__((noipa))
#endif
#define UNUSED __attribute__((unused))

static UNUSED NOINLINE __attribute__((noreturn, cold)) void check_failed(const char *file, int line)
{
    fprintf(stderr, "%s:%d: check failed\n", file, line);
    abort();
}
#define CHECK(c) ((c) ? (void)0 : check_failed(__FILE__, __LINE__))

/* Returns its argument, which the optimizer cannot know. */
static UNUSED NOIPA long opaque(long v)
{
    volatile long x = v;
    return x;
}

/* False at run time. Guards a free() that makes an allocation look paired. */
#define NEVER (opaque(0) != 0)

/* Overwrites the 16 KiB of dead stack below the caller. */
static UNUSED NOIPA void scribble(void)
{
    volatile uint64_t junk[2048];
    for (size_t i = 0; i < 2048; i++)
        junk[i] = 0xa5a5a5a5a5a5a5a5u;
    (void)junk[0];
}

/* fill() writes a pattern and holds() tests for it. Both are visible to
   analysis and neither captures nor frees its argument. */
static UNUSED NOINLINE void fill(void *p, size_t n, unsigned seed)
{
    unsigned char *b = p;
    for (size_t i = 0; i < n; i++)
        b[i] = (unsigned char)(seed + 7 * i);
}

static UNUSED NOINLINE int holds(const void *p, size_t n, unsigned seed)
{
    const unsigned char *b = p;
    for (size_t i = 0; i < n; i++)
        if (b[i] != (unsigned char)(seed + 7 * i))
            return 0;
    return 1;
}

/* Bytes that the C library currently has handed out. */
static UNUSED NOIPA size_t heap_in_use(void)
{
    struct mallinfo2 m = mallinfo2();
    return m.uordblks + m.hblkhd;
}

#endif
