/* SPDX-License-Identifier: 0BSD */
#include "snapshot.h"

#include <string.h>

static bool comes_after(const struct totals *a, const struct totals *b)
{
    if (heap_allocations(a) != heap_allocations(b))
        return heap_allocations(a) < heap_allocations(b);
    if (heap_bytes(a) != heap_bytes(b))
        return heap_bytes(a) < heap_bytes(b);
    int order = strcmp(a->site->file, b->site->file);
    if (order != 0)
        return order > 0;
    return a->site->line != b->site->line ? a->site->line > b->site->line : a->site->id > b->site->id;
}

/* Puts MOVING into the heap of COUNT sites, at or below the gap at PLACE. */
static void sift_down(struct totals *sites, size_t count, size_t place, struct totals moving)
{
    for (size_t child = 2 * place + 1; child < count; place = child, child = 2 * place + 1) {
        if (child + 1 < count && comes_after(&sites[child + 1], &sites[child]))
            child++;
        if (!comes_after(&sites[child], &moving))
            break;
        sites[place] = sites[child];
    }
    sites[place] = moving;
}

/* Heapsort, because qsort calls malloc. */
static void sort(struct totals *sites, size_t count)
{
    for (size_t place = count / 2; place-- > 0;)
        sift_down(sites, count, place, sites[place]);
    while (count-- > 1) {
        struct totals displaced = sites[count];
        sites[count] = sites[0];
        sift_down(sites, count, 0, displaced);
    }
}

struct snapshot *unheap_take_snapshot(void)
{
    uint32_t limit = unheap_site_limit();
    size_t size = sizeof(struct snapshot) + limit * sizeof(struct totals);
    struct snapshot *snapshot = unheap_map(size);
    if (!snapshot)
        return NULL;
    snapshot->mapped_bytes = size;
    for (uint32_t index = 1; index < limit; index++)
        if (unheap_total(index, &snapshot->sites[snapshot->count]))
            snapshot->count++;
    sort(snapshot->sites, snapshot->count);
    return snapshot;
}

void unheap_drop_snapshot(struct snapshot *snapshot)
{
    unheap_unmap(snapshot, snapshot->mapped_bytes);
}
