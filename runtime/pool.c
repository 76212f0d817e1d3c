/* SPDX-License-Identifier: 0BSD */
/* The routines that the plugin writes into object files, as assembly that the build makes from this file. */
#define _POSIX_C_SOURCE 200809L
#include <stdlib.h>
#include <string.h>

#pragma GCC visibility push(hidden)

#define ROUTINE(name) unheap_v2_pool_##name
#define SITE_PARAMETER
#define SITE
#define HEAP(name) name
#define SERVED(size) (void)(size)
#include "pool-routines.h"

/* For a caller that has no pool: it holds no block, has no room, and is not whole. */
_Alignas(POOL_ALIGNMENT) const char unheap_v2_no_pool[POOL_FIRST_BLOCK] = {0};

/* Hides where a block lies, and tells its size, so that GCC's checks see what they saw in malloc's result. */
void *unheap_v2_sized(void *block, size_t size)
{
    (void)size;
    return block;
}
