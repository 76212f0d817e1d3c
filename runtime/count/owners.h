/* SPDX-License-Identifier: 0BSD */
/* Which site allocated each live block: a sparse table indexed by address.
   Blocks get no header, so any code may free them and any allocator may serve them.
   Only the thread that holds a block touches its entry, and the allocator orders one holder after another. */
#ifndef UNHEAP_OWNERS_H
#define UNHEAP_OWNERS_H

#include "pages.h"

#include <stdint.h>

#pragma GCC visibility push(hidden)

enum { GRAIN = 16, SPAN_BYTES = 1 << 22, SPAN_ENTRIES = SPAN_BYTES / GRAIN, SPAN_CHAINS = 1 << 16 };

typedef _Atomic uint32_t owner_entry; /* A site's number, or 0. */

/* One entry for each grain of a range of addresses. Blocks that are not aligned to the grain get spans of
   their own, since the key keeps an address's lowest bits. */
struct span {
    uintptr_t key;
    owner_entry *entries;
    struct span *same_hash, *older;
};

extern struct span *_Atomic unheap_span_chains[SPAN_CHAINS];

static inline uintptr_t offset_in_span(uintptr_t address)
{
    return address & (SPAN_BYTES - GRAIN);
}

/* NULL if no counted block has ever been near ADDRESS. */
static inline const struct span *find_span(uintptr_t address)
{
    const struct span *span = unheap_span_chains[address / SPAN_BYTES % SPAN_CHAINS];
    while (span && __builtin_expect(span->key != address - offset_in_span(address), 0))
        span = span->same_hash;
    return span;
}

static inline owner_entry *entry_in(const struct span *span, uintptr_t address)
{
    return &span->entries[offset_in_span(address) / GRAIN];
}

static inline owner_entry *find_owner(uintptr_t address)
{
    const struct span *span = find_span(address);
    return span ? entry_in(span, address) : NULL;
}

/* NULL if memory has run out. */
owner_entry *unheap_add_owner(uintptr_t address);

void unheap_forget_owners(void);

#pragma GCC visibility pop

#endif
