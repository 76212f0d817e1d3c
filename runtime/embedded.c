/* SPDX-License-Identifier: 0BSD */
/* The code that the plugin puts into users' objects. The build records this file (plugin/gcc/recorder/),
   and the user's compiler then compiles what is used of it, with the user's flags.

   Every name that is defined here becomes local to the user's object, unless it is weak. The recorder takes
   integers, pointers and variables with static or thread storage; it names anything else in an error. */
#define _GNU_SOURCE 1
#include "count/counting.h"

#define ROUTINE(name) cache_##name
#define GUARDED false
#include "cache/cache-routines.h"
#undef ROUTINE
#undef GUARDED

#define ROUTINE(name) guarded_cache_##name
#define GUARDED true
#include "cache/cache-routines.h"
#undef ROUTINE

#include "cache/cache-inline.h"

/* The plugin sends calls of GCC's builtins through the cache, and leaves the plain calls above as they are.
 */
#define ROUTINE(name) pool_##name
#define IS_COUNTED false
#define SITE_PARAMETER
#define SITE
#define HEAP(name) __builtin_##name
#define SERVED(size) (void)(size)
#define MISSED(why) (void)0
#include "pool/pool-routines.h"

#include "pool/pool-attempts.h"
#include "pool/pool-inline.h"

/* For a caller that has no pool: it holds no block, has no room, and is not whole. */
_Alignas(POOL_ALIGNMENT) const struct unheap_pool no_pool = {0};

/* One for all objects of an executable or a shared object, whichever version of unheap built them. It is
   volatile because GCC's summaries of a recursion were made before it existed. */
__attribute__((weak)) _Thread_local volatile size_t unheap_v1_anchor;

/* Always that of the thread that calls, which GCC does not ensure within one function. */
volatile size_t *find_anchor(void)
{
    return &unheap_v1_anchor;
}

/* In a library from dlopen, a thread's first use of the anchor allocates, and a failure ends the process. So
   the thread that opens the library uses it at once. */
__attribute__((constructor)) void touch_anchor(void)
{
    (void)unheap_v1_anchor;
}

__attribute__((constructor)) void start_counting(void)
{
    unheap_v1_start();
}
