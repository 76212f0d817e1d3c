/* Finds the calls through pointers that are worth inlining: those of a block's own small methods. GCC's
   inliner has finished before it could learn their targets. */
#include "local.h"

#include <stdlib.h>

enum {
    /* Guesses. Past two, the comparisons cost what the call did; a larger body gains little, and is copied to
       each call. */
    MOST_METHODS = 2,
    LARGEST_METHOD = 12,
};

/* The guess may be another type's method, in an arm that never runs. GCC would still warn of its stores,
   calls and loops, which cannot be silenced. */
static bool is_small_method(const struct analysis *analysis, const struct ir_body *body, struct ir_op call)
{
    call.flags = (call.flags & ~(uint32_t)OP_GUESSED) | OP_INLINABLE;
    return call.callee && !op_is(&call, OP_NO_POOL | OP_VARIADIC) && is_wrapper_call(analysis, body, &call) &&
           analysis->summaries[call.callee].traits.size <= LARGEST_METHOD &&
           (analysis->summaries[call.callee].traits.flags & TRAIT_GETTER);
}

/* Whether all the guessed ops before the call at END are of small methods. Sets FIRST to the first of them.
 */
static bool has_small_methods(const struct analysis *analysis, const struct ir_body *body, uint32_t end,
                              uint32_t *first)
{
    const struct ir_op *ops = body->ops.at;
    uint32_t count = analysis->calls->guesses.at[analysis->calls->guess_of[ops[end].holder]].count;
    if (!count || count > MOST_METHODS || count > end)
        return false;
    *first = end - count;
    for (uint32_t i = *first; i < end; i++)
        if (ops[i].statement != ops[end].statement || !op_is(&ops[i], OP_GUESSED) ||
            !is_small_method(analysis, body, ops[i]))
            return false;
    return true;
}

index_list methods_find(const struct analysis *analysis, const struct ir_body *body, int64_t rewritten)
{
    index_list methods = {0};
    if ((body->traits.flags & TRAIT_FIXED_EDGES) ||
        function_is(analysis->facts, body->function, FUNCTION_FOR_SIZE) ||
        rewrite_obstacle(analysis->facts, &body->traits, rewritten))
        return methods;
    bool *is_own_block = zeroed(body->value_count, sizeof(bool));
    EACH (op, body->ops) {
        bool is_copy = op->code == IR_COPY || op->code == IR_MERGE;
        if (op->result >= IR_FIRST_VALUE)
            is_own_block[op->result] |= op->code == IR_ALLOCATE || (is_copy && is_own_block[op->a]);
        uint32_t end = (uint32_t)(op - body->ops.at);
        uint32_t first = 0;
        if (op->code == IR_CALL && op->a != IR_NONE && op->argument_count &&
            is_own_block[ir_arguments(body, op)[0].value] && has_small_methods(analysis, body, end, &first))
            while (first < end)
                PUSH(methods, first++);
    }
    free(is_own_block);
    return methods;
}

index_list methods_find_calls(const struct analysis *analysis, const struct ir_body *body,
                              const index_list *methods)
{
    index_list calls = {0};
    EACH (op, body->ops)
        if (is_wrapper_call(analysis, body, op) && index_list_has(methods, op->callee))
            PUSH(calls, (uint32_t)(op - body->ops.at));
    return calls;
}
