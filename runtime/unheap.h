/* SPDX-License-Identifier: 0BSD */
/* What a program can say to unheap, and ask of it. Valid in any C or C++, with or without the plugin. */
#ifndef UNHEAP_H
#define UNHEAP_H

#if defined __cplusplus ? __cplusplus >= 201103L : defined __STDC_VERSION__ && __STDC_VERSION__ >= 199901L
#define UNHEAP_VARIADIC_
#elif defined __GNUC__
/* Variadic macros work here too, but -pedantic would warn of them. */
#pragma GCC system_header
#define UNHEAP_VARIADIC_
#endif

#if defined __has_attribute && !defined __cplusplus
#if __has_attribute(unheap_must_remove)
#define UNHEAP_PLUGIN_
#endif
#endif

/* UNHEAP_BORROWS(N, ...) on a function: it neither keeps nor frees parameters N, counted from 1.
   UNHEAP_NO_HEAP on a function: the build fails if it or a callee still allocates on the heap.
   UNHEAP_STACK_FIRST on a function: the same, but a block may fall back when the stack has no room.
   UNHEAP_MUST_REMOVE(malloc(n)): the build fails if this allocation stays. */
#ifdef UNHEAP_PLUGIN_

#define UNHEAP_BORROWS(...) __attribute__((unheap_borrows(__VA_ARGS__)))
#define UNHEAP_NO_HEAP __attribute__((unheap_no_heap))
/* An older plugin lacks this one. */
#if __has_attribute(unheap_stack_first)
#define UNHEAP_STACK_FIRST __attribute__((unheap_stack_first))
#else
#define UNHEAP_STACK_FIRST
#endif
#define UNHEAP_MUST_REMOVE(allocation) ((__typeof__(allocation))unheap_must_remove_(allocation))

__attribute__((unheap_must_remove, noipa, unused)) static void *unheap_must_remove_(void *block)
{
    return block;
}

#else

#ifdef UNHEAP_VARIADIC_
#define UNHEAP_BORROWS(...)
#else
#define UNHEAP_BORROWS(parameter)
#endif
#define UNHEAP_NO_HEAP
#define UNHEAP_STACK_FIRST
#define UNHEAP_MUST_REMOVE(allocation) (allocation)

#endif

/* The rest is in libunheap, and sees the code that was compiled with `count`. */
#ifdef __cplusplus
extern "C" {
#endif

/* Totals over all sites and threads, since the start or the last reset. */
struct unheap_counters {
    unsigned long allocations; /* On the heap. A realloc is one. */
    unsigned long bytes;       /* That they asked for. */
    unsigned long live;        /* Those not yet freed. */
    unsigned long fallbacks;   /* Those made at a site that tries the stack first. */
    unsigned long served;      /* Requests met without the heap. */
};

struct unheap_counters unheap_read_counters(void);

/* The same for the whole process: with what the C library and other uncounted code allocate. */
struct unheap_totals {
    unsigned long heap;       /* Allocations. */
    unsigned long heap_bytes; /* That they asked for. */
    unsigned long outside;    /* Those that uncounted code made. */
    unsigned long removed;    /* The further ones that there would have been without unheap. */
    int sees_outside;         /* If 0, uncounted code cannot be seen, as in a static link, and is left out. */
};

struct unheap_totals unheap_read_totals(void);

/* Starts again from zero, also for the table and the profile. Blocks that are live now are forgotten. */
void unheap_reset_counters(void);

/* Writes the profile now, to the file that UNHEAP_PROFILE named at start-up, and counts on.
   Returns 0, or an errno value: EINVAL if the variable was not set. Leaves errno alone. */
int unheap_write_profile(void);

#ifdef __cplusplus
}
#endif

#endif
