/* SPDX-License-Identifier: 0BSD */
/* Defines malloc, free and their kin, ahead of the C library's, and passes each call on.
   This sees every caller, also through a function pointer and in objects loaded later. */
#define _GNU_SOURCE 1
#include "events.h"
#include "outside.h"
#include "rehearsal.h"
#include "uncounted.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#define ALLOCATORS(X)                                                                                        \
    X(malloc) X(calloc) X(realloc) X(aligned_alloc) X(posix_memalign) X(memalign) X(valloc) X(pvalloc)

typedef void any_function(void);

static free_function first_free;
static free_function *_Atomic next_free = first_free;
#define DECLARE_NEXT(name) static any_function *_Atomic next_##name;
ALLOCATORS(DECLARE_NEXT)
static FAST_THREAD_LOCAL volatile bool looking_up;

/* dlsym allocates only when it fails, and the C library has all of these. */
SLOW_PATH any_function *look_up(const char *name)
{
    int saved = errno;
    looking_up = true;
    void *address = dlsym(RTLD_NEXT, name);
    looking_up = false;
    errno = saved;
    any_function *function = NULL;
    memcpy(&function, &address, sizeof address);
    return function;
}

HOT_PATH any_function *find_next(any_function *_Atomic *next, const char *name)
{
    any_function *found = *next;
    if (RARELY(!found))
        *next = found = look_up(name);
    return found;
}

#define NEXT(name) ((__typeof__(&(name)))find_next(&next_##name, #name))

static void first_free(void *block)
{
    if (looking_up) /* dlsym is dropping an old error message, which has to leak. */
        return;
    free_function *found = (free_function *)look_up("free");
    next_free = found;
    found(block);
}

static void own_free(void *block)
{
    if (RARELY(unheap_request == REQUEST_REHEARSED))
        unheap_rehearse_free(block);
    else
        count_and_free(block, &next_free);
}

void free(void *block) __attribute__((alias("own_free")));

static enum request begin_request(void)
{
    enum request outer = unheap_request;
    unheap_request = REQUEST_COUNTED;
    return outer;
}

/* Counts before the request ends, since a thread's first count may allocate. */
static void *end_request(enum request outer, void *block, size_t size)
{
    if (block && outer == REQUEST_NONE)
        unheap_count_outside(size);
    unheap_request = outer;
    return block;
}

__attribute__((noinline)) static void *outside_malloc(size_t size)
{
    if (unheap_request == REQUEST_REHEARSED)
        return unheap_rehearse_realloc(NULL, size);
    enum request outer = begin_request();
    return end_request(outer, NEXT(malloc)(size), size);
}

/* Most requests are counted code's, and pass with one jump. */
static void *own_malloc(size_t size)
{
    any_function *next = next_malloc;
    if (RARELY(unheap_request != REQUEST_COUNTED) || RARELY(!next))
        return outside_malloc(size);
    return ((__typeof__(&malloc))next)(size);
}

static void *own_calloc(size_t count, size_t size)
{
    if (unheap_request == REQUEST_REHEARSED)
        return unheap_rehearse_realloc(NULL, count * size);
    enum request outer = begin_request();
    return end_request(outer, NEXT(calloc)(count, size), count * size);
}

void *unheap_follow_realloc(void *(*reallocate)(void *, size_t), void *block, size_t size)
{
    uintptr_t address = (uintptr_t)block;
    uint32_t index = disown(block);
    void *moved = reallocate(block, size);
    if (index && (moved || size))
        unheap_own(moved ? (uintptr_t)moved : address, index);
    else
        unheap_count_free(index);
    return moved;
}

static void *own_realloc(void *block, size_t size)
{
    if (unheap_request == REQUEST_REHEARSED)
        return unheap_rehearse_realloc(block, size);
    enum request outer = begin_request();
    return end_request(outer, unheap_follow_realloc(NEXT(realloc), block, size), size);
}

static void *own_aligned_alloc(size_t alignment, size_t size)
{
    enum request outer = begin_request();
    return end_request(outer, NEXT(aligned_alloc)(alignment, size), size);
}

static int own_posix_memalign(void **block, size_t alignment, size_t size)
{
    enum request outer = begin_request();
    int error = NEXT(posix_memalign)(block, alignment, size);
    end_request(outer, error ? NULL : *block, size);
    return error;
}

static void *own_memalign(size_t alignment, size_t size)
{
    enum request outer = begin_request();
    return end_request(outer, NEXT(memalign)(alignment, size), size);
}

static void *own_valloc(size_t size)
{
    enum request outer = begin_request();
    return end_request(outer, NEXT(valloc)(size), size);
}

static void *own_pvalloc(size_t size)
{
    enum request outer = begin_request();
    return end_request(outer, NEXT(pvalloc)(size), size);
}

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define EXPORT(name) extern __typeof__(name) name __attribute__((alias("own_" #name)));
ALLOCATORS(EXPORT)

/* FIRST is the process's function, and OWN this library's. Where an executable that is not
   position-independent takes a function's address, that is a stub's, which may lead anywhere. */
static bool may_lead_here(any_function *volatile first, any_function *own)
{
    any_function *function = first;
    if (function == own)
        return true;
    void *address = NULL, *symbol = NULL;
    memcpy(&address, &function, sizeof address);
    Dl_info place;
    return dladdr1(address, &place, &symbol, RTLD_DL_SYMENT) && symbol &&
           ((const ElfW(Sym) *)symbol)->st_shndx == SHN_UNDEF;
}

static bool all_lead_here(void)
{
    bool all = may_lead_here((any_function *)free, (any_function *)own_free);
#define CHECK(name) all = all && may_lead_here((any_function *)(name), (any_function *)own_##name);
    ALLOCATORS(CHECK)
    return all;
}

bool unheap_interpose(void)
{
    free_function *volatile first = free;
    first(NULL); /* Does not arrive under Valgrind, which replaces every free. */
    if (next_free == first_free)
        return false;
        /* Later, dlsym could clear a message that the program is about to get from dlerror. */
#define FIND(name) find_next(&next_##name, #name);
    ALLOCATORS(FIND)
    unheap_sees_outside = all_lead_here();
    if (first != own_free)
        return false;
    unheap_real_free = next_free;
    return true;
}
