/* Tarjan's algorithm with its own stack, since call chains can be deeper than the compiler's. */
#include "components.h"

#include <stdlib.h>

struct visit {
    uint32_t node, next_edge;
};

struct search {
    struct components found;
    uint32_t *entered, *lowest; /* Times, from 1. */
    bool *done;
    index_list open;
    LIST(struct visit) path;
    uint32_t time, placed, component_count;
};

static void enter(struct search *search, uint32_t node)
{
    search->entered[node] = search->lowest[node] = ++search->time;
    PUSH(search->open, node);
    PUSH(search->path, (struct visit){node, 0});
}

static void close_component(struct search *search, uint32_t root)
{
    bool several = LAST(search->open) != root;
    uint32_t member = 0;
    do {
        member = POP(search->open);
        search->done[member] = true;
        search->found.in_cycle[member] |= several;
        search->found.number[member] = search->component_count;
        search->found.order[search->placed++] = member;
    } while (member != root);
    search->component_count++;
}

static void lower_to(struct search *search, uint32_t node, uint32_t time)
{
    if (time < search->lowest[node])
        search->lowest[node] = time;
}

static void advance(struct search *search, const index_list *successors)
{
    struct visit *visit = &LAST(search->path);
    uint32_t node = visit->node;
    if (visit->next_edge < successors->count) {
        uint32_t next = successors->at[visit->next_edge++];
        search->found.in_cycle[node] |= next == node;
        if (!search->entered[next])
            enter(search, next);
        else if (!search->done[next])
            lower_to(search, node, search->entered[next]);
        return;
    }
    search->path.count--;
    if (search->lowest[node] == search->entered[node])
        close_component(search, node);
    else
        lower_to(search, LAST(search->path).node, search->lowest[node]);
}

struct components components_find(const void *graph, uint32_t node_count, successors_of *successors)
{
    struct search search = {
        .found = {zeroed(node_count, sizeof(uint32_t)), zeroed(node_count, sizeof(uint32_t)),
                  zeroed(node_count, sizeof(bool))},
        .entered = zeroed(node_count, sizeof(uint32_t)),
        .lowest = zeroed(node_count, sizeof(uint32_t)),
        .done = zeroed(node_count, sizeof(bool)),
    };
    for (uint32_t root = 0; root < node_count; root++) {
        if (!search.entered[root])
            enter(&search, root);
        while (search.path.count)
            advance(&search, successors(graph, LAST(search.path).node));
    }
    free(search.entered);
    free(search.lowest);
    free(search.done);
    CLEAR(search.open);
    CLEAR(search.path);
    return search.found;
}

void components_clear(struct components *components)
{
    free(components->order);
    free(components->number);
    free(components->in_cycle);
    *components = (struct components){0};
}
