/* A site is single if, whenever it runs, nothing can still reach a block that it made before. One place can
   then serve all its blocks. That holds outside loops; inside one, no live value may lead to the site. */
#include "graph.h"

#include <stdlib.h>

struct leads {
    index_list values, holders; /* What points at the object. */
    uint32_t visited_for;
};

static struct leads *invert(const struct graph *graph)
{
    struct leads *leads = zeroed(graph->objects.count, sizeof *leads);
    for (ir_value value = IR_FIRST_VALUE; value < graph->body->value_count; value++)
        EACH (pointer, graph->values.at[value].pointers)
            PUSH(leads[pointer->object].values, value);
    for (uint32_t holder = 0; holder < graph->objects.count; holder++)
        EACH (link, graph->objects.at[holder].links)
            PUSH(leads[link->target.object].holders, holder);
    return leads;
}

static bool any_is_live(struct flow *flow, const index_list *values, uint32_t op)
{
    EACH (value, *values) {
        if (!budget_spend(&flow->budget, 1 + flow->uses[*value].count))
            return true;
        live_of_value(flow, *value);
        if (live_across(flow, op))
            return true;
    }
    return false;
}

static bool is_single(const struct graph *graph, struct flow *flow, struct leads *leads, uint32_t object)
{
    uint32_t op = (uint32_t)(graph->objects.at[object].op - flow->body->ops.at);
    index_list pending = {0};
    bool single = true;
    PUSH(pending, object);
    while (single && pending.count) {
        uint32_t next = POP(pending);
        if (leads[next].visited_for == object)
            continue;
        leads[next].visited_for = object;
        single = graph->objects.at[next].origin == OBJECT_FRESH &&
                 budget_spend(&flow->budget, leads[next].holders.count) &&
                 !any_is_live(flow, &leads[next].values, op);
        EACH (holder, leads[next].holders)
            PUSH(pending, *holder);
    }
    CLEAR(pending);
    return single;
}

void lifetimes_find(const struct graph *graph, struct flow *flow, struct summary *summary)
{
    struct leads *leads = NULL;
    for (uint32_t i = 0; i < graph->objects.count; i++) {
        const struct object *object = &graph->objects.at[i];
        struct site *site = object->origin == OBJECT_FRESH ? &summary->sites.at[object->site] : NULL;
        if (!site || site->state == STATE_GLOBAL_ESCAPE || object->op->code != IR_ALLOCATE ||
            ir_resizes(object->op) || object->op->allocator == ALLOCATOR_MOVE)
            continue;
        bool repeats = flow_repeats(flow, object->op);
        if (repeats && !leads)
            leads = invert(graph);
        site->flags |= flag_if(!repeats || is_single(graph, flow, leads, i), SITE_SINGLE);
    }
    for (uint32_t i = 0; leads && i < graph->objects.count; i++) {
        CLEAR(leads[i].values);
        CLEAR(leads[i].holders);
    }
    free(leads);
}
