/* Strongly connected components, of call graphs and of control flow. */
#ifndef UNHEAP_COMPONENTS_H
#define UNHEAP_COMPONENTS_H

#include "list.h"

#include <stdbool.h>

struct components {
    uint32_t *order;  /* All nodes: a component's members together, after everything that they lead to. */
    uint32_t *number; /* Per node: its component, which never falls along `order`. */
    bool *in_cycle;   /* Per node. */
};

typedef const index_list *successors_of(const void *graph, uint32_t node);

struct components components_find(const void *graph, uint32_t node_count, successors_of *successors);
void components_clear(struct components *components);

#endif
