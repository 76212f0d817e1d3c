/* Puts the graph's own deductions into reasons, so that an explanation is the proof itself. */
#include "graph.h"

const struct reason *prove_rule(const struct graph *graph, const struct running_rule *running)
{
    const struct rule *rule = &running->rule;
    const struct ir_op *op = running->op;
    if (running->replayed)
        return reason_new((struct reason){.cause = rule->direct ? CAUSE_PASSED : CAUSE_REACHED,
                                          .statement = op->statement,
                                          .name = graph_function(graph, running->replayed)->name,
                                          .number = rule->index + 1,
                                          .next = rule->why});
    if (rule->why)
        return rule->why;
    if (rule->action == RULE_READ || rule->action == RULE_RELEASE)
        return reason_at(op->statement, rule->action == RULE_READ ? CAUSE_BYTES : CAUSE_FREED, NULL);
    if (op->code == IR_RETURN)
        return reason_at(op->statement, CAUSE_RETURNED, NULL);
    return reason_new((struct reason){
        .cause = op->cause, .statement = op->statement, .name = op->name, .number = op->number});
}

const struct reason *prove_link(const struct graph *graph, uint32_t holder, uint32_t rule,
                                const struct reason *holder_reason)
{
    const struct object *object = &graph->objects.at[holder];
    const struct running_rule *running = &graph->rules.at[rule];
    const struct ir_op *op = running->op;
    const char *callee = running->replayed ? graph_function(graph, running->replayed)->name : NULL;
    if (holder == HOOKED_OBJECT)
        return reason_at(op->statement, CAUSE_HOOK, NULL);
    if (object->origin < OBJECT_LOCAL && callee)
        return reason_at(op->statement, CAUSE_UNTRACKED_BY_CALL, callee);
    if (object->origin < OBJECT_LOCAL)
        return reason_at(op->statement, op->name ? CAUSE_GLOBAL : CAUSE_UNTRACKED, op->name);
    if (!holder_reason)
        return reason_at(op->statement, CAUSE_HANDED_OUT, NULL);
    const char *name = object->origin == OBJECT_OUTSIDE ? "an object of the caller"
                       : object->origin == OBJECT_FRESH ? "another block"
                                                        : object->op->name;
    return reason_new((struct reason){.cause = callee ? CAUSE_HELD_BY_CALL : CAUSE_HELD,
                                      .statement = op->statement,
                                      .name = callee ? callee : name,
                                      .next = holder_reason,
                                      .holder = callee ? name : NULL});
}
