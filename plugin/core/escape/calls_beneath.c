/* Lists the calls of a body that an assertion has to look through, and those that it cannot. */
#include "graph.h"

#include <stdlib.h>

static bool is_pointer_call(const struct ir_op *op)
{
    return op->code == IR_CALL && !op->callee && op->a != IR_NONE;
}

static enum cause why_unseen(const struct ir_op *op)
{
    if (op->code == IR_USE)
        return op->cause;
    if (op->tries_stack)
        return CAUSE_UNSEEN_FALLS_BACK;
    if (!op->name)
        return CAUSE_UNSEEN_POINTER;
    return op->cause == CAUSE_OTHER_FILE     ? CAUSE_UNSEEN_FILE
           : op->cause == CAUSE_INTERPOSABLE ? CAUSE_UNSEEN_INTERPOSABLE
                                             : CAUSE_UNSEEN_CALL;
}

/* Per bb: whether its last call is one like exit. The caller frees the result. */
static bool *find_endings(const struct ir_body *body)
{
    bool *ends_process = zeroed(body->bbs.count, sizeof(bool));
    EACH (op, body->ops)
        if (op->code == IR_USE || op->code == IR_CALL)
            ends_process[op->bb] = op->code == IR_USE && op_is(op, OP_NORETURN);
    return ends_process;
}

void calls_beneath_find(const struct graph *graph, struct summary *summary)
{
    const struct analysis *analysis = graph->analysis;
    bool *ends_process = find_endings(graph->body);
    EACH (op, graph->body->ops) {
        if (op->code == IR_CALL && op->callee)
            PUSH(summary->calls,
                 (struct call_edge){op->callee, op->statement, op_is(op, OP_GUESSED),
                                    effects_for(analysis, op, op->callee) && !op_is(op, OP_NO_POOL)});
        if (op_is(op, OP_MAY_ALLOCATE))
            PUSH(summary->unseen_calls,
                 (struct unseen_call){reason_at(op->statement, why_unseen(op), op->name),
                                      is_pointer_call(op) ? analysis->calls->guess_of[op->holder] : 0,
                                      op->tries_stack || (op->code == IR_USE && ends_process[op->bb])});
    }
    free(ends_process);
    const struct doubts *doubts = &graph->doubts;
    summary->guesses = (struct guess_marks){0, doubts->pending, doubts->hooked};
    for (guess_id guess = 0; guess < GUESS_BITS; guess++)
        summary->guesses.wrong |= flag_if(doubts->implied[guess] & MARKS_LOST, guess_mark(guess));
}
