/* SPDX-License-Identifier: 0BSD */
/* The thread cache: lists of freed blocks, one for each small size, in front of glibc's allocator.

   A cached block is an ordinary block that glibc counts as in use. So any code may free what the cache hands
   out, and any code's blocks may enter it. Each module, an executable or a shared object, has a cache for
   each thread.

   Objects from different releases share the two weak variables and all that those lead to. A change to the
   layout or the meaning of any of it needs new names for both. */
#ifndef UNHEAP_CACHE_H
#define UNHEAP_CACHE_H

#include "../routine.h"
#include "sizes.h"

#include <pthread.h>
#include <stdint.h>

/* The first bytes of a block while it is cached. */
struct __attribute__((may_alias)) cached {
    uintptr_t link; /* The next block, mangled. */
    uintptr_t key;
};

/* Amounts are in blocks. room.h explains them. */
struct list {
    struct cached *first;
    uint32_t room, wanted;
};

struct cache {
    uintptr_t key;
    size_t ungranted; /* The granules of the bound that no list has. */
    size_t victim;    /* The list that gives up room once all is granted. */
    size_t misses;    /* Since a free was last given room. */
    struct list lists[CACHE_LISTS];
    size_t medium_granules[CACHE_MEDIUM_LISTS]; /* The size that each medium list now serves, or 0. */
};

/* A thread's word is 0 until its cache starts, and then the cache's address. The sign bit is added in a
   shared object, where inlined code must leave the cache alone. That bit alone means that there is none. */
#define NO_CACHE INTPTR_MIN

struct thread {
    volatile intptr_t word;
    volatile bool busy; /* See libraries.h. */
    bool has_waited;    /* For its cache to start. */
    uint32_t passes;    /* How many more requests that miss go straight to glibc. */
};

/* Those that let caches run are positive. */
enum verdict { STANDS_ASIDE = -2, DECIDING, UNDECIDED, IN_EXECUTABLE, IN_LIBRARY };

/* The keys whose destructors run when a thread ends. An executable needs only END_KEY. */
enum { GUARD_KEY, END_KEY, RELEASE_KEY, KEYS };

struct module {
    volatile int verdict;
    pthread_key_t keys[KEYS];
    uintptr_t glibc_key;
    /* The rest is for libraries.h. */
    struct member *volatile members;
    volatile int joining;
    volatile bool is_in_main_namespace, has_keys, process_exits;
};

__attribute__((weak)) _Thread_local struct thread unheap_v2_cache_thread;
__attribute__((weak)) struct module unheap_v2_cache_module;
#define THREAD unheap_v2_cache_thread
#define MODULE unheap_v2_cache_module

/* In bytes. The plugin gives it the value of `thread-cache`. */
const volatile size_t cache_bound;

/* Keeps the compiler from moving any access across it. It is no instruction. */
INLINE void fence(void)
{
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

INLINE struct cache *cache_at(intptr_t word)
{
    return (struct cache *)word; // NOLINT(performance-no-int-to-ptr)
}

/* Positive if THREAD has a cache, and then its address, to be used until leave(). Only guarded code may use a
   shared object's. */
INLINE intptr_t enter(struct thread *thread, bool guarded)
{
    if (!guarded)
        return thread->word;
    thread->busy = true;
    fence();
    return thread->word & ~NO_CACHE;
}

INLINE void leave(struct thread *thread, bool guarded)
{
    if (guarded) {
        fence();
        thread->busy = false;
    }
}

#endif
