/* SPDX-License-Identifier: 0BSD */
/* Decides whether a module has caches, and starts and ends a thread's. Only guarded code can do that in a
   shared object. */
#ifndef UNHEAP_CACHE_THREADS_H
#define UNHEAP_CACHE_THREADS_H

#include "glibc.h"
#include "libraries.h"

/* Starting, filling and ending a cache costs what glibc takes for some dozens of requests. So a thread waits
   until that is a few percent of what it has spent. The first need not, as it pays only once per process.
   Both numbers are estimates. */
enum { FIRST_THREADS_WAIT = 6, OTHER_THREADS_WAIT = 1024 };

/* What later destructors free goes straight to glibc. */
SELDOM void end_thread(void *cache)
{
    THREAD.word = NO_CACHE;
    discard(cache);
}

/* A static program that starts no thread has no keys, and needs none. */
INLINE bool set_up_executable(void)
{
    return pthread_key_create && pthread_setspecific ? !pthread_key_create(&MODULE.keys[END_KEY], end_thread)
                                                     : !pthread_create;
}

INLINE enum verdict judge(bool in_executable)
{
    if (!is_plain_glibc())
        return STANDS_ASIDE;
    if (in_executable)
        return set_up_executable() ? IN_EXECUTABLE : STANDS_ASIDE;
    return set_up_library() ? IN_LIBRARY : STANDS_ASIDE;
}

/* One thread decides. The others do without a cache meanwhile, so none ever waits. */
INLINE void decide(bool guarded)
{
    bool in_executable = is_executable();
    if (!in_executable && !guarded)
        THREAD.word = NO_CACHE;
    else if ((in_executable || MODULE.is_in_main_namespace) &&
             __sync_bool_compare_and_swap(&MODULE.verdict, UNDECIDED, DECIDING))
        __sync_bool_compare_and_swap(&MODULE.verdict, DECIDING, judge(in_executable || !guarded));
}

INLINE bool join_executable(struct thread *thread, struct cache *cache)
{
    if (pthread_key_create && pthread_setspecific && pthread_setspecific(MODULE.keys[END_KEY], cache))
        return false;
    thread->word = (intptr_t)cache;
    return true;
}

INLINE void start(struct thread *thread, enum verdict verdict, bool guarded)
{
    thread->word = NO_CACHE;
    bool in_library = guarded && verdict == IN_LIBRARY;
    struct cache *cache = in_library || verdict == IN_EXECUTABLE ? new_cache() : NULL;
    if (cache && !(in_library ? join_library(thread, cache) : join_executable(thread, cache)))
        free(cache);
}

/* For a request by a thread that has no cache. Guarded code leaves thread-local storage alone until the
   verdict is good, since in a shared object its first use allocates. */
INLINE void consider_starting(bool guarded)
{
    int error = errno_address ? *errno_address() : 0;
    bool is_first = MODULE.verdict == UNDECIDED;
    if (is_first)
        decide(guarded);
    enum verdict verdict = MODULE.verdict;
    bool is_settled = guarded ? verdict > UNDECIDED : verdict != UNDECIDED && verdict != DECIDING;
    if (is_settled && !THREAD.word) {
        if (THREAD.has_waited || verdict == STANDS_ASIDE)
            start(&THREAD, verdict, guarded);
        else
            THREAD.passes = is_first ? FIRST_THREADS_WAIT : OTHER_THREADS_WAIT;
        THREAD.has_waited = true;
    }
    if (errno_address)
        *errno_address() = error;
}

#endif
