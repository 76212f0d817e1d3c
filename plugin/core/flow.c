#include "flow.h"

#include <stdlib.h>

static const index_list *block_successors(const void *body, uint32_t block)
{
    return &((const struct ir_body *)body)->blocks.at[block].successors;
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
        .cycles = components_find(body, body->blocks.count, block_successors),
        .definition = zeroed(body->value_count, sizeof *flow.definition),
        .uses = zeroed(body->value_count, sizeof *flow.uses),
        .budget = budget_for((int64_t)body->ops.count + body->blocks.count),
        .liveness = zeroed(body->blocks.count, sizeof *flow.liveness),
    };
    for (ir_value value = 0; value < body->value_count; value++)
        flow.definition[value] = NO_OP;
    for (uint32_t i = 0; i < body->ops.count; i++) {
        const struct ir_op *op = &body->ops.at[i];
        if (op->result >= IR_FIRST_VALUE && flow.definition[op->result] == NO_OP)
            flow.definition[op->result] = i;
        note_use(&flow, op->a, i);
        note_use(&flow, op->b, i);
        note_use(&flow, op->hook, i);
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
    CLEAR(flow->live_blocks);
}

static struct block_liveness *liveness_in(struct flow *flow, uint32_t block)
{
    struct block_liveness *liveness = &flow->liveness[block];
    if (liveness->query != flow->query) {
        *liveness = (struct block_liveness){.query = flow->query};
        PUSH(flow->live_blocks, block);
    }
    return liveness;
}

void live_begin(struct flow *flow, uint32_t definition)
{
    flow->query++;
    flow->defined_at = definition;
    flow->live_blocks.count = 0;
}

/* SSA form makes this walk end at the definition. */
static void spread_backwards(struct flow *flow, uint32_t from)
{
    uint32_t home = flow->body->ops.at[flow->defined_at].block;
    index_list pending = {0};
    PUSH(pending, from);
    while (pending.count) {
        uint32_t block = POP(pending);
        struct block_liveness *liveness = liveness_in(flow, block);
        budget_spend(&flow->budget, 1);
        if (block == home || liveness->in)
            continue;
        liveness->in = true;
        EACH (predecessor, flow->body->blocks.at[block].predecessors) {
            liveness_in(flow, *predecessor)->out = true;
            PUSH(pending, *predecessor);
        }
    }
    CLEAR(pending);
}

void live_add_use(struct flow *flow, uint32_t op)
{
    const struct ir_op *use = &flow->body->ops.at[op];
    uint32_t block = use->kind == IR_MERGE ? use->from : use->block;
    struct block_liveness *liveness = liveness_in(flow, block);
    if (use->kind == IR_MERGE) {
        liveness->out = true;
    } else if (!liveness->used || op > liveness->last_use) {
        liveness->used = true;
        liveness->last_use = op;
    }
    spread_backwards(flow, block);
}

void live_of_value(struct flow *flow, ir_value value)
{
    live_begin(flow, flow->definition[value]);
    EACH (use, flow->uses[value])
        live_add_use(flow, *use);
}

bool live_into(const struct flow *flow, uint32_t block)
{
    return flow->liveness[block].query == flow->query && flow->liveness[block].in;
}

void live_range(const struct flow *flow, uint32_t block, uint32_t *first, uint32_t *end)
{
    const struct block_liveness *liveness = &flow->liveness[block];
    const struct ir_block *ops = &flow->body->blocks.at[block];
    *first = liveness->in ? ops->first_op : flow->defined_at + 1;
    *end = liveness->out ? ops->end_op : liveness->last_use;
    if (*end < *first)
        *end = *first;
}

bool live_across(const struct flow *flow, uint32_t op)
{
    uint32_t block = flow->body->ops.at[op].block;
    uint32_t first = 0;
    uint32_t end = 0;
    if (flow->liveness[block].query == flow->query)
        live_range(flow, block, &first, &end);
    return first <= op && op < end;
}
