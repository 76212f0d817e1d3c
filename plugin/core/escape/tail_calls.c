/* Functions that end by calling each other can run for ever in constant stack, if GCC reuses their frames.
   This finds the calls that could be a link in such a chain, and what it costs if a frame has to stay. */
#include "graph.h"

#include <stdlib.h>

static bool is_in_same_group(const struct graph *graph, function_id callee)
{
    return graph_node(graph, callee)->group == graph_node(graph, graph->body->function)->group;
}

/* Whether a tail call of CALLEE is likely to come back by tail calls alone. */
static bool may_lead_back(const struct graph *graph, function_id callee)
{
    const struct summary *summary = &graph->analysis->summaries[callee];
    if (!callee || is_in_same_group(graph, callee))
        return true;
    return graph_node(graph, callee)->reaches_unknown && (summary->tail_call || !summary->effects.known);
}

static bool may_reenter(const struct graph *graph, const struct ir_op *op)
{
    if (op->code != IR_CALL || op_is(op, OP_HARMLESS))
        return false;
    return !op->callee || is_in_same_group(graph, op->callee) ||
           graph_node(graph, op->callee)->reaches_unknown;
}

/* Per value: whether it comes from an allocation on every path. GCC may find any other pointer to be NULL,
   and drop its free. The caller frees the result. */
static bool *find_blocks(const struct ir_body *body)
{
    bool *is_block = zeroed(body->value_count, sizeof *is_block);
    bool *is_doubted = zeroed(body->value_count, sizeof *is_doubted);
    EACH (op, body->ops) {
        bool passes_on = (op->code == IR_COPY || op->code == IR_MERGE) && is_block[op->a];
        bool allocates = op->code == IR_ALLOCATE && !op_is(op, OP_GUESSED);
        is_doubted[op->result] |= op->result < IR_FIRST_VALUE || !(passes_on || allocates);
        is_block[op->result] = !is_doubted[op->result];
    }
    free(is_doubted);
    return is_block;
}

static bool frees_a_block(const struct ir_op *op, const bool *is_block)
{
    return op->code == IR_FREE && !op_is(op, OP_GUESSED) && is_block[op->a];
}

/* Walks back from the returns. GCC may yet drop whatever follows a call, except the free of a block. */
static bool may_end_in_call(const struct graph *graph)
{
    const struct ir_body *body = graph->body;
    bool *is_block = find_blocks(body);
    bool *seen = zeroed(body->bbs.count, sizeof *seen);
    bool found = false;
    index_list pending = {0};
    PUSH(pending, IR_EXIT_BB);
    while (pending.count && !found) {
        const struct ir_bb *bb = &body->bbs.at[POP(pending)];
        uint32_t end = bb->end_op;
        for (; end > bb->first_op && !frees_a_block(&body->ops.at[end - 1], is_block); end--)
            found |= may_reenter(graph, &body->ops.at[end - 1]);
        EACH (predecessor, bb->predecessors)
            if (end == bb->first_op && !seen[*predecessor]) {
                seen[*predecessor] = true;
                PUSH(pending, *predecessor);
            }
    }
    CLEAR(pending);
    free(seen);
    free(is_block);
    return found;
}

/* GCC cannot see into a rewritten block. It takes a variable whose address is there to have escaped, and then
   makes no tail call at all. */
static bool hides_a_variable(const struct graph *graph)
{
    EACH (holder, graph->objects)
        EACH (link, holder->links) {
            const struct object *held = &graph->objects.at[link->target.object];
            if (holder->origin == OBJECT_FRESH && held->origin == OBJECT_LOCAL && !object_is_lost(held))
                return true;
        }
    return false;
}

static bool passes_a_variable(const struct graph *graph, const struct ir_op *call)
{
    for (uint32_t i = 0; i < call->argument_count; i++) {
        const struct ir_argument *argument = &ir_arguments(graph->body, call)[i];
        const struct points_to *value = &graph->values.at[argument->value];
        if (argument->passing == PASS_POINTER && value->pointers.count == 1 &&
            graph->objects.at[value->pointers.at[0].object].origin == OBJECT_LOCAL)
            return true;
    }
    return false;
}

static void find_last_call(const struct graph *graph, struct summary *summary)
{
    bool hides = hides_a_variable(graph);
    EACH (op, graph->body->ops) {
        if (op->code != IR_CALL || !op_is(op, OP_LAST_ACT) || op_is(op, OP_HARMLESS) ||
            passes_a_variable(graph, op))
            continue;
        int64_t bytes = hides && may_reenter(graph, op) ? EXTENT_FAR : graph->body->traits.variable_bytes;
        if (bytes > summary->staying_bytes) {
            summary->last_call = op->statement;
            summary->staying_bytes = bytes;
        }
    }
}

void tail_calls_find(const struct graph *graph, struct summary *summary)
{
    EACH (op, graph->body->ops)
        if (op_is(op, OP_MAY_LOOP) && may_lead_back(graph, op->callee))
            summary->tail_call = op->statement;
    if (!summary->sites.count)
        return;
    summary->may_end_in_call = may_end_in_call(graph);
    find_last_call(graph, summary);
}
