/* What the later stages take for granted about the facts. */
#include "facts.h"

static bool all_between(const index_list *ids, uint32_t end)
{
    EACH (id, *ids)
        if (!*id || *id >= end)
            return false;
    return true;
}

const char *facts_verify(const struct facts *facts)
{
    EACH (function, facts->functions) {
        VERIFY(function->symbol && function->name, "a function has a symbol and a name");
        VERIFY(all_between(&function->calls, facts->functions.count) &&
                   all_between(&function->pointer_calls, facts->holders.count),
               "a function refers to what exists");
        VERIFY((function->flags & FUNCTION_DEFINED) ||
                   !(function->calls.count + function->pointer_calls.count),
               "only a defined function refers to others");
    }
    EACH (table, facts->tables)
        EACH (entry, table->entries)
            VERIFY(entry->function < facts->functions.count && entry->table < facts->tables.count,
                   "a table's entry exists");
    EACH (holder, facts->holders)
        VERIFY(all_between(&holder->functions, facts->functions.count) &&
                   all_between(&holder->sources, facts->holders.count),
               "a holder holds what exists");
    return NULL;
}

static const char *verify_bbs(const struct ir_body *body)
{
    VERIFY(body->bbs.count > IR_EXIT_BB, "a body has an entry and an exit");
    int64_t edges = 0;
    EACH (bb, body->bbs) {
        VERIFY(bb->first_op <= bb->end_op && bb->end_op <= body->ops.count, "a basic block is a run of ops");
        VERIFY(bb->chances.count == bb->successors.count, "each edge has a chance");
        edges += (int64_t)bb->successors.count - bb->predecessors.count;
        EACH (successor, bb->successors)
            VERIFY(*successor < body->bbs.count && *successor != IR_ENTRY_BB,
                   "an edge leads to a basic block");
    }
    VERIFY(!edges, "each edge is known at both of its ends");
    return NULL;
}

static const char *verify_op(const struct facts *facts, const struct ir_body *body, uint32_t index)
{
    const struct ir_op *op = &body->ops.at[index];
    VERIFY(op->bb < body->bbs.count && body->bbs.at[op->bb].first_op <= index &&
               index < body->bbs.at[op->bb].end_op,
           "an op lies in its basic block");
    VERIFY(op->result < body->value_count && op->a < body->value_count && op->b < body->value_count,
           "an op's values exist");
    VERIFY(op->result == IR_NONE || op->result >= IR_FIRST_VALUE, "a fixed value is never defined");
    VERIFY(op->callee < facts->functions.count && op->table < facts->tables.count &&
               op->holder < facts->holders.count,
           "an op's ids exist");
    VERIFY(op->first_argument + op->argument_count <= body->arguments.count &&
               op->named_count <= op->argument_count,
           "a call's arguments exist");
    for (uint32_t i = 0; i < op->argument_count; i++)
        VERIFY(ir_arguments(body, op)[i].value < body->value_count, "an argument's value exists");
    VERIFY(op->offset.low <= op->offset.high && op->length.low <= op->length.high, "an extent is not empty");
    VERIFY(op->neighbour < body->bbs.count, "a merge or a branch names a basic block");
    VERIFY(op->code != IR_BRANCH || index_list_has(&body->bbs.at[op->bb].successors, op->neighbour),
           "a branch goes to a successor");
    VERIFY(op->code != IR_MERGE || index_list_has(&body->bbs.at[op->neighbour].successors, op->bb),
           "a merge comes from a predecessor");
    VERIFY((op->code == IR_ALLOCATE || op->code == IR_FREE) == (op->allocator != ALLOCATOR_NONE),
           "just allocations and frees name an allocator");
    VERIFY(op->code != IR_ALLOCATE || op->result != IR_NONE, "an allocation has a result");
    VERIFY(!facts->names_sites || !op->statement ||
               op->statement - body->first_statement < body->statements.count,
           "an op's statement is described");
    return NULL;
}

/* Scalars and lifetimes rest on this: what a value is used for is found by going forwards from its
 * definition. */
static const char *verify_order(const struct ir_body *body)
{
    struct flow flow = flow_new(body);
    bool ordered = true;
    for (ir_value value = IR_FIRST_VALUE; value < body->value_count; value++)
        EACH (use, flow.uses[value])
            ordered &= flow.definition[value] == NO_OP || flow.definition[value] <= *use ||
                       body->ops.at[*use].code == IR_MERGE;
    flow_clear(&flow);
    VERIFY(ordered, "a value is defined before its uses, but for merges");
    return NULL;
}

const char *ir_body_verify(const struct facts *facts, const struct ir_body *body)
{
    VERIFY(body->function < facts->functions.count && function_is(facts, body->function, FUNCTION_DEFINED),
           "a body belongs to a defined function");
    EACH (parameter, body->parameters)
        VERIFY(*parameter < body->value_count, "a parameter's value exists");
    const char *problem = verify_bbs(body);
    for (uint32_t i = 0; !problem && i < body->ops.count; i++)
        problem = verify_op(facts, body, i);
    return problem ? problem : verify_order(body);
}
