/* Puts the graph's own steps into reasons, so that an explanation is the proof itself. */
#include "graph.h"

static const struct reason *at(const struct ir_op *op, enum reason_kind kind, const char *name,
                               const struct reason *next)
{
    return reason_new((struct reason){.kind = kind, .statement = op->statement, .name = name, .next = next});
}

const struct reason *explain_rule(const struct rule *rule)
{
    const struct ir_op *op = rule->op;
    if (rule->replayed)
        return reason_new((struct reason){.kind = rule->direct ? REASON_PASSED : REASON_REACHED,
                                          .statement = op->statement,
                                          .name = rule->function->name,
                                          .number = rule->index + 1,
                                          .next = rule->why});
    if (rule->why)
        return rule->why;
    switch (rule->kind) {
    case RULE_READ:
        return at(op, REASON_BYTES, NULL, NULL);
    case RULE_RELEASE:
        return at(op, REASON_FREED, NULL, NULL);
    default:
        if (op->kind == IR_RETURN)
            return at(op, REASON_RETURNED, NULL, NULL);
        return reason_new((struct reason){
            .kind = op->reason, .statement = op->statement, .name = op->name, .number = op->number});
    }
}

const struct reason *explain_link(const struct graph *graph, uint32_t holder, uint32_t rule_index,
                                  const struct reason *holder_reason)
{
    const struct object *object = &graph->objects.at[holder];
    const struct rule *rule = &graph->rules.at[rule_index];
    const struct ir_op *op = rule->op;
    if (holder == HOOKED_OBJECT)
        return at(op, REASON_HOOK, NULL, NULL);
    if (object->kind < OBJECT_LOCAL) {
        if (rule->replayed)
            return at(op, REASON_UNTRACKED_BY_CALL, rule->function->name, NULL);
        return at(op, op->name ? REASON_GLOBAL : REASON_UNTRACKED, op->name, NULL);
    }
    if (!holder_reason)
        return at(op, REASON_HANDED_OUT, NULL, NULL);
    const char *name = object->kind == OBJECT_OUTSIDE ? "an object of the caller"
                       : object->kind == OBJECT_FRESH ? "another block"
                                                      : object->op->name;
    if (rule->replayed)
        return reason_new((struct reason){.kind = REASON_HELD_BY_CALL,
                                          .statement = op->statement,
                                          .name = rule->function->name,
                                          .next = holder_reason,
                                          .holder = name});
    return at(op, REASON_HELD, name, holder_reason);
}
