/* SPDX-License-Identifier: 0BSD */
/* The pool's routines for code compiled with `count`. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include "counting.h"
#include "events.h"

#define ROUTINE(name) unheap_v1_counted_pool_##name
#define IS_COUNTED true
#define SITE_PARAMETER , struct unheap_site *site
#define SITE , site
#define HEAP(name) unheap_v1_##name
#define SERVED(size) unheap_v1_served(size, site)
#define MISSED(why) unheap_count_miss(why, site)
#pragma GCC visibility push(default)
#include "../pool/pool-routines.h"

#include "../pool/pool-attempts.h"
#pragma GCC visibility pop
