/* SPDX-License-Identifier: 0BSD */
#include "owners.h"

enum { ENTRY_BYTES = SPAN_ENTRIES * sizeof(owner_entry) };

struct span *_Atomic unheap_span_chains[SPAN_CHAINS];
static struct span *_Atomic newest_span;

static struct span *new_span(uintptr_t address)
{
    struct span *span = unheap_keep(sizeof *span);
    if (!span)
        return NULL;
    span->key = address - offset_in_span(address);
    span->entries = unheap_map(ENTRY_BYTES);
    if (!span->entries)
        return NULL;
    span->older = newest_span;
    while (!atomic_compare_exchange_weak(&newest_span, &span->older, span)) {
    }
    return span;
}

/* A thread that loses the race for a span leaves one behind, whose pages are never touched. */
owner_entry *unheap_add_owner(uintptr_t address)
{
    struct span *_Atomic *chain = &unheap_span_chains[address / SPAN_BYTES % SPAN_CHAINS];
    struct span *span = NULL;
    for (;;) {
        struct span *first = *chain;
        owner_entry *entry = find_owner(address);
        if (entry)
            return entry;
        if (!span)
            span = new_span(address);
        if (!span)
            return NULL;
        span->same_hash = first;
        atomic_compare_exchange_strong(chain, &first, span);
    }
}

void unheap_forget_owners(void)
{
    for (const struct span *span = newest_span; span; span = span->older)
        unheap_wipe(span->entries, ENTRY_BYTES);
}
