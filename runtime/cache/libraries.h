/* SPDX-License-Identifier: 0BSD */
/* The caches of a shared object, which may be closed while threads live on or are just ending.

   A thread that ends must run this object's code to return its blocks, and the object must stay mapped from
   before the thread enters that code until after it has left. Only code elsewhere can say so. So the object
   has three neighbouring keys, whose destructors glibc runs in a row:

     GUARD_KEY    pthread_spin_lock on its member's guard
     END_KEY      leave_library
     RELEASE_KEY  pthread_spin_unlock on its member's in_use

   Whoever closes the object either takes a thread's guard first, and empties its cache for it, or waits for
   the release. A thread may be on its way to the guard even after that, so its member is never freed.
   Thread-local storage would not do: the loader may give it to the next object at once. */
#ifndef UNHEAP_CACHE_LIBRARIES_H
#define UNHEAP_CACHE_LIBRARIES_H

#include "room.h"

/* A thread with a cache. Members stay listed until the object is closed, and later threads reuse them. */
struct member {
    struct member *next;
    struct thread *volatile thread; /* While someone has taken it from here, the thread cannot end. */
    struct cache *cache;
    int process;
    clockid_t clock; /* The thread's own, which ends with it. */
    pthread_spinlock_t guard, in_use;
};

INLINE bool is_executable(void)
{
    return !glibc_getauxval ||
           (&own_header && (uintptr_t)&own_header + own_header.e_phoff == glibc_getauxval(AT_PHDR));
}

/* Under dlmopen there is a second C library, whose keys collide with the first's. The loader's list may be
   walked only while it holds its lock, as it does for constructors. */
__attribute__((constructor, cold)) void open_library(void)
{
    if (MODULE.is_in_main_namespace)
        return;
    const struct link_map *map = &loader ? loader.r_map : NULL;
    while (map && (const char *)map->l_ld != &own_dynamic_section)
        map = map->l_next;
    MODULE.is_in_main_namespace = map != NULL;
    if (!map && !is_executable())
        MODULE.verdict = STANDS_ASIDE;
}

INLINE struct thread *take_thread(struct member *member)
{
    return __sync_lock_test_and_set(&member->thread, NULL);
}

SELDOM void leave_library(void *own)
{
    struct member *member = own;
    struct thread *thread = NULL;
    while (!(thread = take_thread(member)))
        glibc_yield();
    thread->word = NO_CACHE;
    discard(member->cache);
}

typedef void (*key_destructor)(void *);

INLINE key_destructor as_destructor(int (*function)(pthread_spinlock_t *))
{
    return (key_destructor)(void (*)(void))function;
}

/* A guess at how many gaps too short for three keys a program may have. */
enum { MOST_GAPS = 16 };

/* glibc gives out the lowest free key. If the three are not neighbours, the first plugs its gap during
   another try. Half of all keys are left to the program. */
SELDOM bool reserve_keys(int gaps) // NOLINT(misc-no-recursion)
{
    pthread_key_t *keys = MODULE.keys;
    if (pthread_key_create(&keys[GUARD_KEY], as_destructor(pthread_spin_lock)))
        return false;
    pthread_key_t first = keys[GUARD_KEY];
    bool has_second = first < PTHREAD_KEYS_MAX / 2 && !pthread_key_create(&keys[END_KEY], leave_library);
    bool has_third =
        has_second && !pthread_key_create(&keys[RELEASE_KEY], as_destructor(pthread_spin_unlock));
    if (has_third && keys[END_KEY] == first + END_KEY && keys[RELEASE_KEY] == first + RELEASE_KEY)
        return true;
    if (has_second)
        pthread_key_delete(keys[END_KEY]);
    if (has_third)
        pthread_key_delete(keys[RELEASE_KEY]);
    bool found = has_third && gaps < MOST_GAPS && reserve_keys(gaps + 1);
    pthread_key_delete(first);
    return found;
}

SELDOM void note_exit(void *unused)
{
    (void)unused;
    MODULE.process_exits = true;
}

/* With a token of its own, note_exit does not run when the object is closed. */
INLINE bool set_up_library(void)
{
    MODULE.has_keys = reserve_keys(0);
    return MODULE.has_keys && !run_at_exit(note_exit, NULL, &MODULE);
}

/* One that is in use by the caller; or NULL. */
INLINE struct member *claim_member(void)
{
    for (struct member *member = MODULE.members; member; member = member->next)
        if (!pthread_spin_trylock(&member->in_use))
            return member;
    struct member *member = malloc(sizeof *member);
    if (!member)
        return NULL;
    pthread_spin_init(&member->in_use, PTHREAD_PROCESS_PRIVATE);
    pthread_spin_lock(&member->in_use);
    do
        member->next = MODULE.members;
    while (!__sync_bool_compare_and_swap(&MODULE.members, member->next, member));
    return member;
}

/* Setting a key may allocate the first time, but clearing it cannot fail. */
INLINE bool set_keys(struct member *member)
{
    const pthread_key_t *keys = MODULE.keys;
    if (!pthread_setspecific(keys[GUARD_KEY], (void *)&member->guard) &&
        !pthread_setspecific(keys[END_KEY], member) &&
        !pthread_setspecific(keys[RELEASE_KEY], (void *)&member->in_use))
        return true;
    pthread_setspecific(keys[GUARD_KEY], NULL);
    pthread_setspecific(keys[END_KEY], NULL);
    return false;
}

/* Gives CACHE to THREAD, which is the caller's. False if it cannot. */
INLINE bool join_library(struct thread *thread, struct cache *cache)
{
    __sync_fetch_and_add(&MODULE.joining, 1);
    struct member *member = MODULE.verdict == IN_LIBRARY ? claim_member() : NULL;
    bool joined = false;
    if (member) {
        pthread_spin_init(&member->guard, PTHREAD_PROCESS_PRIVATE);
        member->thread = thread;
        member->cache = cache;
        member->process = glibc_getpid();
        joined = !pthread_getcpuclockid(pthread_self(), &member->clock) && set_keys(member);
        if (joined)
            thread->word = (intptr_t)cache | NO_CACHE;
        else
            pthread_spin_unlock(&member->in_use);
    }
    __sync_fetch_and_sub(&MODULE.joining, 1);
    return joined;
}

/* A thread that joins in the last round of its key destructors ends without leaving, and its word is gone. */
INLINE bool has_vanished(const struct member *member)
{
    return clock_getres(member->clock, NULL) && *errno_address() == EINVAL;
}

/* Leaves MEMBER with a thread that is held at its guard, or with none. False for one from before a fork,
   whose thread may have vanished in the middle of anything. */
INLINE bool hold(struct member *member)
{
    while (pthread_spin_trylock(&member->in_use)) {
        bool is_own = member == pthread_getspecific(MODULE.keys[END_KEY]);
        if (!is_own && member->process != glibc_getpid())
            return false;
        struct thread *thread = take_thread(member);
        if (thread && !is_own && has_vanished(member)) {
            discard(member->cache);
            return true;
        }
        bool is_held = thread && !pthread_spin_trylock(&member->guard);
        if (thread)
            member->thread = thread;
        if (is_held) {
            thread->word = NO_CACHE;
            return true;
        }
        glibc_yield();
    }
    member->thread = NULL;
    return true;
}

/* This also runs at exit, when other threads may still be in the object's code, and nothing needs freeing.
   note_exit says so, unless it was registered before main. Then `joining` and `busy` do; the yield gives a
   store to `busy` the time to arrive. */
__attribute__((destructor, cold)) void close_library(void)
{
    __sync_lock_test_and_set(&MODULE.verdict, STANDS_ASIDE);
    if (!__sync_lock_test_and_set(&MODULE.has_keys, false))
        return;
    bool frees = !MODULE.process_exits;
    run_now(&MODULE);
    struct member *held = NULL;
    for (struct member *member = MODULE.joining ? NULL : MODULE.members, *next = NULL; member;
         member = next) {
        next = member->next;
        if (hold(member)) {
            member->next = held;
            held = member;
        }
    }
    const struct member *own = pthread_getspecific(MODULE.keys[END_KEY]);
    pthread_key_delete(MODULE.keys[END_KEY]);
    pthread_key_delete(MODULE.keys[RELEASE_KEY]);
    if (frees)
        glibc_yield();
    while (held) {
        struct member *member = held;
        held = member->next;
        if (frees && member->thread && !member->thread->busy)
            discard(member->cache);
        if (member->thread)
            pthread_spin_unlock(&member->guard);
        if (frees && (!member->thread || member == own))
            free(member);
    }
    pthread_key_delete(MODULE.keys[GUARD_KEY]);
}

#endif
