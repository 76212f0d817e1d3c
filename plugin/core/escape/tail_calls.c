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

/* Walks back from the returns. GCC may yet drop whatever follows a call, except the free of a block. A call
   that writes nothing may even move past that. */
static bool may_end_in_call(const struct graph *graph)
{
    const struct ir_body *body = graph->body;
    EACH (op, body->ops)
        if (op_is(op, OP_PURE) && may_reenter(graph, op))
            return true;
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

static bool surely_uses(const struct graph *graph, const struct ir_op *call, uint32_t parameter)
{
    if (!call->callee)
        return call->a == IR_NONE && !op_is(call, OP_PURE);
    const struct effects *effects = effects_for(graph->analysis, call, call->callee);
    for (uint32_t i = 0; effects && i < effects->rules.count; i++)
        if (effects->rules.at[i].address == EFFECTS_PARAMETERS + parameter)
            return true;
    return false;
}

/* Whether CALL uses a variable of this frame, and so is no tail call without unheap either. */
static bool needs_frame(const struct graph *graph, const struct ir_op *call)
{
    for (uint32_t i = 0; i < call->argument_count; i++) {
        const struct ir_argument *argument = &ir_arguments(graph->body, call)[i];
        const struct points_to *value = &graph->values.at[argument->value];
        if (argument->passing == PASS_POINTER && value->pointers.count == 1 &&
            graph->objects.at[value->pointers.at[0].object].origin == OBJECT_LOCAL &&
            surely_uses(graph, call, i))
            return true;
    }
    return false;
}

/* For a likely tail call: whether such calls alone may lead from it to unknown code, whatever its type. */
static bool may_start_chain(const struct graph *graph, const struct ir_op *call)
{
    const struct summary *callee = &graph->analysis->summaries[call->callee];
    if (!call->callee)
        return call->a == IR_NONE || op_is(call, OP_MAY_LOOP);
    return may_reenter(graph, call) &&
           (is_in_same_group(graph, call->callee) || callee->starts_chain || !callee->effects.known);
}

/* What the stack grows by if the frame stays during CALL. */
static int64_t staying_bytes(const struct graph *graph, const struct ir_op *call)
{
    const struct ir_traits *traits = &graph->body->traits;
    /* A rewrite can make GCC take any lent variable to have escaped. It then makes no tail call at all. */
    if ((traits->flags & TRAIT_LENDS_VARIABLE) && may_start_chain(graph, call))
        return EXTENT_FAR;
    int64_t bytes = traits->variable_bytes;
    for (uint32_t i = 0; i < call->argument_count; i++) {
        const struct ir_argument *argument = &ir_arguments(graph->body, call)[i];
        if (argument->passing == PASS_AGGREGATE)
            bytes = smaller(bytes + smaller(argument->number.high, EXTENT_FAR), EXTENT_FAR);
    }
    return bytes;
}

static void note_last_call(const struct graph *graph, const struct ir_op *call, struct summary *summary)
{
    int64_t bytes = summary->sites.count ? staying_bytes(graph, call) : 0;
    summary->starts_chain |= may_start_chain(graph, call);
    if (bytes > summary->staying_bytes) {
        summary->last_call = call->statement;
        summary->staying_bytes = bytes;
    }
}

void tail_calls_find(const struct graph *graph, struct summary *summary)
{
    EACH (op, graph->body->ops) {
        if (op_is(op, OP_MAY_LOOP) && may_lead_back(graph, op->callee))
            summary->tail_call = op->statement;
        if (op->code == IR_CALL && op_is(op, OP_LAST_ACT) && !op_is(op, OP_HARMLESS) &&
            !needs_frame(graph, op))
            note_last_call(graph, op, summary);
    }
    summary->may_end_in_call = summary->sites.count && may_end_in_call(graph);
}
