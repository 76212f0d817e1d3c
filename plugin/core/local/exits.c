/* Partial escape for a web: a loop replaces its block on each turn, and only the last may escape.

   The rule for waiting is that of partial.c, counted from the web's first allocation. If nothing that existed
   then has changed by the exit, a failure there can run that allocation's NULL branch. */
#include "exits.h"

#include <stdlib.h>

/* More than this would cost more code than the web saves. A guess. */
enum { MOST_EXITS = 4 };

static bool is_one_of(const index_list *sorted, uint32_t index)
{
    uint32_t low = 0;
    for (uint32_t high = sorted->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        *(sorted->at[middle] < index ? &low : &high) = middle + (sorted->at[middle] < index);
    }
    return low < sorted->count && sorted->at[low] == index;
}

static const struct block_name *name_of(const struct scalar_plan *plan, ir_value value)
{
    EACH (name, plan->names)
        if (name->value == value)
            return name;
    return NULL;
}

static bool may_cross(const struct flow *flow, const struct scalar_plan *plan, uint32_t index)
{
    const struct ir_op *op = &flow->body->ops.at[index];
    switch (op->code) {
    case IR_STORE:
    case IR_COPY_BYTES:
    case IR_FREE:
        return is_one_of(&plan->ops, index) && name_of(plan, op->a) && !index_list_has(&plan->exits, index);
    case IR_ALLOCATE:
        return is_one_of(&plan->ops, index) && name_of(plan, op->result);
    default:
        return op_changes_nothing(op) && !index_list_has(&plan->exits, index);
    }
}

/* Walks back from EXIT to the allocation FIRST, which must lie on every way there. */
static bool crosses_no_effect(struct flow *flow, const struct scalar_plan *plan, uint32_t first,
                              const struct ir_op *exit)
{
    const struct ir_body *body = flow->body;
    bool *is_seen = zeroed(body->bbs.count, sizeof *is_seen);
    index_list pending = {0};
    bool holds = budget_spend(&flow->budget, body->bbs.count);
    PUSH(pending, exit->bb);
    while (holds && pending.count) {
        uint32_t index = POP(pending);
        const struct ir_bb *bb = &body->bbs.at[index];
        bool is_start = index == body->ops.at[first].bb;
        if (is_seen[index])
            continue;
        is_seen[index] = true;
        holds = index != IR_ENTRY_BB &&
                budget_spend(&flow->budget, (int64_t)(bb->end_op - bb->first_op) * plan->names.count);
        for (uint32_t op = is_start ? first + 1 : bb->first_op;
             holds && op < bb->end_op && body->ops.at[op].statement != exit->statement; op++)
            holds = may_cross(flow, plan, op);
        if (!is_start)
            EACH (predecessor, bb->predecessors)
                PUSH(pending, *predecessor);
    }
    CLEAR(pending);
    free(is_seen);
    return holds;
}

/* Whether the statement of EXIT takes one block, and no name of the web is used after it. */
static bool is_last_use(struct flow *flow, const struct scalar_plan *plan, const struct ir_op *exit)
{
    const struct ir_body *body = flow->body;
    uint32_t last = (uint32_t)(exit - body->ops.at);
    const struct block_name *taken = NULL;
    while (last + 1 < body->bbs.at[exit->bb].end_op && body->ops.at[last + 1].statement == exit->statement)
        last++;
    EACH (name, plan->names) {
        if (!budget_spend(&flow->budget, flow->uses[name->value].count))
            return false;
        EACH (use, flow->uses[name->value]) {
            const struct ir_op *op = &body->ops.at[*use];
            if (op->statement != exit->statement)
                continue;
            if ((taken && taken->root != name->root) ||
                (op->code != IR_COPY && !index_list_has(&plan->exits, *use)))
                return false;
            taken = name;
        }
        live_of_value(flow, name->value);
        if (live_across(flow, last))
            return false;
    }
    return true;
}

bool exits_may_wait(struct flow *flow, struct scalar_plan *plan)
{
    const struct ir_op *ops = flow->body->ops.at;
    uint32_t first = plan->ops.at[0];
    bool replaces = false;
    if (ops[first].code != IR_ALLOCATE || ops[first].allocator == ALLOCATOR_ALIGNED ||
        plan->exits.count > MOST_EXITS)
        return false;
    struct failure_path path = failure_find(flow, first);
    bool holds = path.failure == FAILURE_ENDS_PROCESS;
    EACH (index, plan->ops) {
        const struct ir_op *op = &ops[*index];
        replaces |= op->code == IR_ALLOCATE && flow_repeats(flow, op);
        holds &= op->code != IR_ALLOCATE || (op->allocator == ops[first].allocator && !op->is_described &&
                                             extent_equal(op->length, ops[first].length));
        /* A handler would see the block as allocated. */
        holds &= !path.test || op->bb == ops[first].bb || op->bb == path.test ||
                 !index_list_has(&path.untested, op->bb);
    }
    EACH (exit, plan->exits)
        holds = holds && !flow_repeats(flow, &ops[*exit]) && !op_is(&ops[*exit], OP_REQUIRED) &&
                !index_list_has(&path.untested, ops[*exit].bb) && is_last_use(flow, plan, &ops[*exit]) &&
                crosses_no_effect(flow, plan, first, &ops[*exit]);
    plan->test = path.test;
    plan->handler = path.handler;
    CLEAR(path.untested);
    return holds && replaces;
}
