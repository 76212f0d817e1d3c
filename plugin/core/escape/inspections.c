/* Which parameters a function may inspect: learn something of the address itself, such as a hash or an order.
   That is no escape, but what it learns is wrong once partial escape has moved the block. */
#include "graph.h"

#include <stdlib.h>

enum { MOST_PARAMETERS = 64 };

bool summary_inspects(const struct summary *summary, uint32_t parameter)
{
    return parameter >= MOST_PARAMETERS || (summary->inspected >> parameter & 1);
}

static bool call_inspects(const struct graph *graph, const struct ir_op *call, ir_value value)
{
    if (!call->callee || !effects_for(graph->analysis, call, call->callee) ||
        graph_node(graph, call->callee)->group == graph_node(graph, graph->body->function)->group)
        return true;
    for (uint32_t i = 0; i < call->argument_count; i++)
        if (ir_arguments(graph->body, call)[i].value == value &&
            summary_inspects(&graph->analysis->summaries[call->callee], i))
            return true;
    return false;
}

/* An address that is stored or returned is followed no further. */
static bool op_inspects(const struct graph *graph, const struct ir_op *op, ir_value value)
{
    switch (op->code) {
    case IR_COPY:
    case IR_MERGE:
    case IR_FREE:
        return false;
    case IR_CALL:
        return call_inspects(graph, op, value);
    default:
        return !op_only_accesses(op, value);
    }
}

/* Whether any of COPIES may also come from a value with another label. */
static bool are_mixed(const struct flow *flow, const index_list *copies, const uint32_t *labels)
{
    const struct ir_body *body = flow->body;
    EACH (copy, *copies)
        for (uint32_t i = flow->definition[*copy]; i < body->ops.count && body->ops.at[i].result == *copy;
             i++)
            if (labels[body->ops.at[i].a] != labels[*copy])
                return true;
    return false;
}

/* Gives PARAMETER and its copies a label in LABELS that no other value has. */
static bool is_inspected(const struct graph *graph, struct flow *flow, uint32_t *labels, ir_value parameter)
{
    index_list copies = {0};
    bool inspected = false;
    labels[parameter] = parameter;
    PUSH(copies, parameter);
    for (uint32_t next = 0; !inspected && next < copies.count; next++) {
        ir_value value = copies.at[next];
        inspected = !budget_spend(&flow->budget, flow->uses[value].count);
        EACH (use, flow->uses[value]) {
            const struct ir_op *op = &graph->body->ops.at[*use];
            inspected |= op_inspects(graph, op, value);
            if ((op->code == IR_COPY || op->code == IR_MERGE) && op->result >= IR_FIRST_VALUE &&
                labels[op->result] != parameter) {
                labels[op->result] = parameter;
                PUSH(copies, op->result);
            }
        }
    }
    bool is_mixed = !inspected && are_mixed(flow, &copies, labels);
    for (uint32_t next = 0; !inspected && next < copies.count; next++)
        EACH (use, flow->uses[copies.at[next]])
            inspected |= op_orders_strangers(&graph->body->ops.at[*use], labels, is_mixed);
    CLEAR(copies);
    return inspected;
}

uint64_t inspections_find(const struct graph *graph, struct flow *flow)
{
    const struct ir_body *body = graph->body;
    uint32_t *labels = zeroed(body->value_count, sizeof *labels);
    uint64_t inspected = 0;
    for (uint32_t i = 0; i < body->parameters.count && i < MOST_PARAMETERS; i++)
        if (body->parameters.at[i] >= IR_FIRST_VALUE &&
            is_inspected(graph, flow, labels, body->parameters.at[i]))
            inspected |= (uint64_t)1 << i;
    free(labels);
    return inspected;
}
