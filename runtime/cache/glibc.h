/* SPDX-License-Identifier: 0BSD */
/* Finds out whether this module's malloc is glibc's own, in its normal mode. */
#ifndef UNHEAP_CACHE_GLIBC_H
#define UNHEAP_CACHE_GLIBC_H

#include "lists.h"

/* glibc's allocator is one file with about 20 KiB of code. */
enum { ALLOCATOR_SPAN = 64 * 1024 };

/* Whether a function that has no internal name is glibc's, given that malloc is. In a static link, the
   program's own code comes first. */
INLINE bool follows_malloc(uintptr_t function)
{
    return function - (uintptr_t)malloc < ALLOCATOR_SPAN;
}

/* Some allocators define glibc's internal names too, but then those do not lie beside malloc_info. */
INLINE bool has_glibc_symbols(void)
{
    return IS_RECENT_GLIBC && malloc == glibc_malloc && free == glibc_free &&
           follows_malloc((uintptr_t)malloc_usable_size) && glibc_calloc &&
           (uintptr_t)malloc_info - (uintptr_t)malloc + ALLOCATOR_SPAN < (uintptr_t)2 * ALLOCATOR_SPAN;
}

static const char check_variable[] = "MALLOC_CHECK_=";

INLINE bool starts_with(const char *text, const char *start)
{
    while (*start && *text == *start)
        text++, start++;
    return !*start;
}

INLINE const void *as_variable(void (*symbol)(void))
{
    uintptr_t address = (uintptr_t)symbol;
    FORGET(address);
    return (const void *)address; // NOLINT(performance-no-int-to-ptr)
}

/* Another thread could be changing the environment. The variable acts only through a library that replaces
   malloc, so missing it loses no check. A program may have its own getenv, as shells do. */
INLINE bool asks_for_checks(void)
{
    const char *is_single_threaded = as_variable(single_threaded_variable);
    char **const *environment = as_variable(environment_variable);
    if (!is_single_threaded || !*is_single_threaded || !environment)
        return false;
    for (char **entry = *environment; entry && *entry; entry++)
        if (starts_with(*entry, check_variable))
            return true;
    return false;
}

/* Valgrind leaves the symbols as they are, but gives a block just the size that was asked for. */
INLINE bool has_glibc_headers(void)
{
    void *block = malloc(1);
    FORGET(block);
    size_t usable = block ? malloc_usable_size(block) : 0;
    bool matches =
        usable > 1 && usable + CACHE_HEADER == granules_of(block) * CACHE_GRANULE && is_small(block);
    free(block);
    return matches;
}

/* However it was asked for, M_PERTURB fills each new block with one byte. Otherwise a block that is freed and
   allocated again keeps what lay in its middle. It must be too large for glibc's per-thread cache. The
   next request may get another block, so there are a few rounds. */
INLINE bool may_fill_blocks(void)
{
    enum { SIZE = CACHE_LARGEST_SMALL + CACHE_GRANULE, MIDDLE = SIZE / 2 };
    bool is_filled = true;
    for (int round = 0; round < 8 && is_filled; round++) {
        volatile char *block = malloc(SIZE);
        if (!block)
            return true;
        is_filled = block[MIDDLE] == block[MIDDLE + 1];
        block[MIDDLE] = 0;
        block[MIDDLE + 1] = 1;
        free((void *)block);
    }
    return is_filled;
}

/* What glibc writes into the blocks of its per-thread cache; or 0 if that is turned off. A block may find
   that cache not set up yet, and the next may find it full for its size, which may be more than was asked
   for. */
INLINE uintptr_t find_glibc_key(void)
{
    uintptr_t key = 0;
    size_t size = sizeof(struct cached);
    for (int round = 0; round < 3 && !key; round++) {
        volatile struct cached *block = malloc(size);
        if (!block)
            return 0;
        size = malloc_usable_size((void *)block);
        block->key = 0;
        free((void *)block);
        key = block->key; // NOLINT(clang-analyzer-unix.Malloc)
    }
    return key;
}

/* In this order, so that another allocator sees no request, and no header is read until it is known to exist.
 */
INLINE bool is_plain_glibc(void)
{
    if (!has_glibc_symbols() || asks_for_checks() || !has_glibc_headers() || may_fill_blocks())
        return false;
    MODULE.glibc_key = find_glibc_key();
    return MODULE.glibc_key != 0;
}

#endif
