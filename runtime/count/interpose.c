/* SPDX-License-Identifier: 0BSD */
/* Defines free and realloc, ahead of the C library's, and passes each call on.
   This sees every caller, also through a function pointer and in objects loaded later. */
#define _GNU_SOURCE 1
#include "events.h"
#include "uncounted.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef void *realloc_function(void *, size_t);

static free_function first_free;
static free_function *_Atomic next_free = first_free;
static realloc_function *_Atomic next_realloc;
static FAST_THREAD_LOCAL volatile bool looking_up;

static void look_up(const char *name, void *function)
{
    int saved = errno;
    looking_up = true;
    void *address = dlsym(RTLD_NEXT, name);
    looking_up = false;
    memcpy(function, &address, sizeof address);
    errno = saved;
}

static void first_free(void *block)
{
    if (looking_up) /* dlsym is dropping an old error message, which has to leak. */
        return;
    free_function *found = NULL;
    look_up("free", &found);
    next_free = found;
    found(block);
}

static void own_free(void *block)
{
    count_and_free(block, &next_free);
}

void free(void *block) __attribute__((alias("own_free")));

void *unheap_follow_realloc(realloc_function *reallocate, void *block, size_t size)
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

static realloc_function *find_realloc(void)
{
    realloc_function *found = next_realloc;
    if (!found) {
        look_up("realloc", &found);
        next_realloc = found;
    }
    return found;
}

void *realloc(void *block, size_t size)
{
    return unheap_follow_realloc(find_realloc(), block, size);
}

bool unheap_interpose(void)
{
    free_function *volatile first = free;
    first(NULL); /* Does not arrive under Valgrind, which replaces every free. */
    if (first != own_free || next_free == first_free)
        return false;
    unheap_real_free = next_free;
    find_realloc(); /* Later, dlsym could clear a message that the program is about to get from dlerror. */
    return true;
}
