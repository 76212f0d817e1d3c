#include "flow.h"

#include <stdlib.h>

static const index_list *bb_successors(const void *body, uint32_t bb)
{
    return &((const struct ir_body *)body)->bbs.at[bb].successors;
}

static void note_use(struct flow *flow, ir_value value, uint32_t op)
{
    index_list *uses = &flow->uses[value];
    if (value >= IR_FIRST_VALUE && (!uses->count || LAST(*uses) != op))
        PUSH(*uses, op);
}

struct flow flow_new(const struct ir_body *body)
{
    struct flow flow = {
        .body = body,
        .cycles = components_find(body, body->bbs.count, bb_successors),
        .definition = zeroed(body->value_count, sizeof *flow.definition),
        .uses = zeroed(body->value_count, sizeof *flow.uses),
        .budget = budget_for((int64_t)body->ops.count + body->bbs.count),
        .liveness = zeroed(body->bbs.count, sizeof *flow.liveness),
    };
    for (ir_value value = 0; value < body->value_count; value++)
        flow.definition[value] = NO_OP;
    for (uint32_t i = 0; i < body->ops.count; i++) {
        const struct ir_op *op = &body->ops.at[i];
        if (op->result >= IR_FIRST_VALUE && flow.definition[op->result] == NO_OP)
            flow.definition[op->result] = i;
        if (op->code != IR_BRANCH)
            note_use(&flow, op->a, i);
        note_use(&flow, op->b, i);
        for (uint32_t n = 0; n < op->argument_count; n++)
            note_use(&flow, ir_arguments(body, op)[n].value, i);
    }
    return flow;
}

void flow_clear(struct flow *flow)
{
    for (ir_value value = 0; value < flow->body->value_count; value++)
        CLEAR(flow->uses[value]);
    components_clear(&flow->cycles);
    free(flow->definition);
    free(flow->uses);
    free(flow->liveness);
    CLEAR(flow->live_bbs);
}

uint32_t flow_origin(struct flow *flow, ir_value value)
{
    for (;;) {
        uint32_t index = flow->definition[value];
        if (index == NO_OP || !budget_spend(&flow->budget, 1))
            return NO_OP;
        const struct ir_op *op = &flow->body->ops.at[index];
        if (op->code != IR_COPY || !op_is(op, OP_SPLITTABLE | OP_SAME_ADDRESS))
            return index;
        value = op->a;
    }
}

static struct bb_liveness *liveness_in(struct flow *flow, uint32_t bb)
{
    struct bb_liveness *liveness = &flow->liveness[bb];
    if (liveness->query != flow->query) {
        *liveness = (struct bb_liveness){.query = flow->query};
        PUSH(flow->live_bbs, bb);
    }
    return liveness;
}

void live_begin(struct flow *flow, uint32_t definition)
{
    flow->query++;
    flow->defined_at = definition;
    flow->live_bbs.count = 0;
}

/* SSA form makes this walk end at the definition. */
static void spread_backwards(struct flow *flow, uint32_t from)
{
    uint32_t home = flow->body->ops.at[flow->defined_at].bb;
    index_list pending = {0};
    PUSH(pending, from);
    while (pending.count) {
        uint32_t bb = POP(pending);
        struct bb_liveness *liveness = liveness_in(flow, bb);
        budget_spend(&flow->budget, 1);
        if (bb == home || liveness->in)
            continue;
        liveness->in = true;
        EACH (predecessor, flow->body->bbs.at[bb].predecessors) {
            liveness_in(flow, *predecessor)->out = true;
            PUSH(pending, *predecessor);
        }
    }
    CLEAR(pending);
}

void live_add_use(struct flow *flow, uint32_t op)
{
    const struct ir_op *use = &flow->body->ops.at[op];
    uint32_t bb = use->code == IR_MERGE ? use->neighbour : use->bb;
    struct bb_liveness *liveness = liveness_in(flow, bb);
    if (use->code == IR_MERGE) {
        liveness->out = true;
    } else if (!liveness->used || op > liveness->last_use) {
        liveness->used = true;
        liveness->last_use = op;
    }
    spread_backwards(flow, bb);
}

void live_of_value(struct flow *flow, ir_value value)
{
    live_begin(flow, flow->definition[value]);
    EACH (use, flow->uses[value])
        live_add_use(flow, *use);
}

bool live_into(const struct flow *flow, uint32_t bb)
{
    return flow->liveness[bb].query == flow->query && flow->liveness[bb].in;
}

void live_range(const struct flow *flow, uint32_t bb, uint32_t *first, uint32_t *end)
{
    const struct bb_liveness *liveness = &flow->liveness[bb];
    const struct ir_bb *ops = &flow->body->bbs.at[bb];
    *first = liveness->in ? ops->first_op : flow->defined_at + 1;
    *end = liveness->out ? ops->end_op : liveness->last_use;
    if (*end < *first)
        *end = *first;
}

bool live_across(const struct flow *flow, uint32_t op)
{
    uint32_t bb = flow->body->ops.at[op].bb;
    uint32_t first = 0;
    uint32_t end = 0;
    if (flow->liveness[bb].query == flow->query)
        live_range(flow, bb, &first, &end);
    return first <= op && op < end;
}
