/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The same numbers on every run and every machine. */
#ifndef UNHEAP_CORE_RANDOM_H
#define UNHEAP_CORE_RANDOM_H

#include "support/list.h"

static inline int64_t random_between(int64_t low, int64_t high)
{
    static uint64_t draws;
    return low + (int64_t)(hash_mix(1, draws++) % (uint64_t)(high - low + 1));
}

#endif
