/* Puts the graph's own deductions into reasons, so that an explanation is the proof itself. */
#include "graph.h"

/* A number was never the block's address itself, but may have been read from bytes that held it. */
static const struct reason *by_way_of(const struct running_rule *running, const struct reason *why)
{
    if (!running->rule.by_number || running->replayed)
        return why;
    return reason_new(
        (struct reason){.cause = CAUSE_NUMBER, .statement = running->op->statement, .next = why});
}

static const struct reason *reason_of_rule(const struct graph *graph, const struct running_rule *running)
{
    const struct rule *rule = &running->rule;
    const struct ir_op *op = running->op;
    if (running->replayed)
        return reason_new((struct reason){.cause = rule->index == NOT_A_PARAMETER ? CAUSE_MADE
                                                   : rule->direct                 ? CAUSE_PASSED
                                                                                  : CAUSE_REACHED,
                                          .statement = op->statement,
                                          .name = graph_function(graph, running->replayed)->name,
                                          .number = rule->index + 1,
                                          .next = rule->why});
    if (rule->why)
        return rule->why;
    if (rule->action == RULE_RELEASE)
        return reason_at(op->statement, CAUSE_FREED, NULL);
    if (rule->action == RULE_READ && op->cause != CAUSE_ASM && op->cause != CAUSE_FORMAT)
        return reason_at(op->statement, CAUSE_BYTES, NULL);
    if (op->code == IR_RETURN)
        return reason_at(op->statement, CAUSE_RETURNED, NULL);
    return reason_new((struct reason){.cause = op->cause,
                                      .statement = op->statement,
                                      .name = op->name,
                                      .number = op->number,
                                      .next = op->format_doubt});
}

const struct reason *prove_rule(const struct graph *graph, const struct running_rule *running)
{
    return by_way_of(running, reason_of_rule(graph, running));
}

static const struct reason *reason_of_link(const struct graph *graph, uint32_t holder, uint32_t rule,
                                           const struct reason *holder_reason)
{
    const struct object *object = &graph->objects.at[holder];
    const struct running_rule *running = &graph->rules.at[rule];
    const struct ir_op *op = running->op;
    const char *callee = running->replayed ? graph_function(graph, running->replayed)->name : NULL;
    if (object->origin == OBJECT_UNKNOWN && holder >= FIRST_PARAMETER_OBJECT)
        return doubts_explain(graph, object->marks & MARKS_GUESSED,
                              reason_at(op->statement, CAUSE_STRAY, NULL));
    if (object->origin < OBJECT_LOCAL && op->name && !callee)
        return reason_at(op->statement, CAUSE_GLOBAL, op->name);
    if (object->origin < OBJECT_LOCAL)
        return reason_new((struct reason){.cause = callee ? CAUSE_UNTRACKED_BY_CALL : CAUSE_UNTRACKED,
                                          .statement = op->statement,
                                          .name = callee,
                                          .next = graph->source});
    if (!holder_reason)
        return reason_at(op->statement, callee ? CAUSE_HANDED_OUT_BY_CALL : CAUSE_HANDED_OUT, callee);
    const char *name = object->origin == OBJECT_OUTSIDE ? "an object of the caller"
                       : object->origin == OBJECT_FRESH ? "another block"
                                                        : object->op->name;
    return reason_new((struct reason){.cause = callee ? CAUSE_HELD_BY_CALL : CAUSE_HELD,
                                      .statement = op->statement,
                                      .name = callee ? callee : name,
                                      .next = holder_reason,
                                      .holder = callee ? name : NULL});
}

const struct reason *prove_link(const struct graph *graph, uint32_t holder, uint32_t rule,
                                const struct reason *holder_reason)
{
    return by_way_of(&graph->rules.at[rule], reason_of_link(graph, holder, rule, holder_reason));
}

const struct reason *prove_source(struct running_rule *running)
{
    const struct ir_op *op = running->op;
    enum cause cause = CAUSE_FROM_STATIC;
    if (running->rule.source)
        return running->rule.source;
    if (op->code == IR_CALL && !running->replayed)
        cause = op->name ? CAUSE_FROM_CALL : CAUSE_FROM_POINTER_CALL;
    else if (op->cause == CAUSE_INTEGER || op->cause == CAUSE_LIBRARY)
        cause = op->cause == CAUSE_INTEGER ? CAUSE_FROM_INTEGER : CAUSE_FROM_CALL;
    else if (op->code == IR_LOAD && op->name)
        cause = CAUSE_FROM_GLOBAL;
    return running->rule.source = reason_at(op->statement, cause, op->name);
}

const struct reason *prove_escaped_source(struct object *object)
{
    if (!object->as_source && object->why_leaked)
        object->as_source = reason_at(reason_last(object->why_leaked)->statement, CAUSE_FROM_ESCAPED, NULL);
    return object->as_source;
}
