/* SPDX-License-Identifier: 0BSD */
/* The counts at one moment, and the two forms in which they leave the process. */
#ifndef UNHEAP_SNAPSHOT_H
#define UNHEAP_SNAPSHOT_H

#include "ledger.h"

#pragma GCC visibility push(hidden)

struct snapshot {
    size_t mapped_bytes;
    size_t count;
    struct totals sites[]; /* Busiest first. */
};

/* NULL if memory has run out. */
struct snapshot *unheap_take_snapshot(void);
void unheap_drop_snapshot(struct snapshot *snapshot);

void unheap_print_table(const struct snapshot *snapshot, bool is_fork);

/* Replaces the file at PATH in one step, or leaves it as it was. Returns 0 or an errno value. */
int unheap_save_profile(const struct snapshot *snapshot, const char *path);

#pragma GCC visibility pop

#endif
