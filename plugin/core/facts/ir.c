#include "facts.h"

struct facts facts_new(struct unheap_options options)
{
    struct facts facts = {.options = options};
    PUSH(facts.functions, (struct ir_function){.symbol = "", .name = ""});
    PUSH(facts.tables, (struct ir_table){.name = ""});
    PUSH(facts.holders, (struct ir_holder){0});
    return facts;
}

void facts_clear(struct facts *facts)
{
    EACH (function, facts->functions) {
        CLEAR(function->calls);
        CLEAR(function->call_rates);
        CLEAR(function->pointer_calls);
    }
    EACH (holder, facts->holders) {
        CLEAR(holder->functions);
        CLEAR(holder->sources);
    }
    CLEAR(facts->holders);
    EACH (table, facts->tables)
        CLEAR(table->entries);
    CLEAR(facts->functions);
    CLEAR(facts->tables);
}

ir_value ir_new_value(struct ir_body *body)
{
    return body->value_count++;
}

struct ir_op *ir_add(struct ir_body *body, const struct ir_op *place, enum ir_code code)
{
    struct ir_op op = {.code = code, .bb = place->bb, .statement = place->statement};
    PUSH(body->ops, op);
    return &LAST(body->ops);
}

bool op_changes_nothing(const struct ir_op *op)
{
    switch (op->code) {
    case IR_ADDRESS:
    case IR_COPY:
    case IR_INSPECT:
    case IR_MERGE:
    case IR_LOAD:
    case IR_READ:
    case IR_COMPARE:
    case IR_BRANCH:
    case IR_ESCAPE:
        return true;
    case IR_USE:
    case IR_CALL:
        return op_is(op, OP_PURE);
    default:
        return false;
    }
}

bool op_only_accesses(const struct ir_op *op, ir_value value)
{
    switch (op->code) {
    case IR_LOAD:
    case IR_READ:
    case IR_COPY_BYTES:
    case IR_COMPARE:
    case IR_USE:
        return true;
    case IR_STORE:
        return op->b != value;
    default:
        return false;
    }
}

bool op_orders_strangers(const struct ir_op *op, const uint32_t *labels, bool is_mixed)
{
    return op->code == IR_COMPARE && op->shape == SHAPE_INTEGER &&
           (is_mixed || labels[op->a] != labels[op->b]);
}

void ir_add_edge(struct ir_body *body, uint32_t from, uint32_t to, float chance)
{
    while (body->bbs.count <= from || body->bbs.count <= to)
        PUSH(body->bbs, (struct ir_bb){0});
    PUSH(body->bbs.at[from].successors, to);
    PUSH(body->bbs.at[from].chances, chance);
    PUSH(body->bbs.at[to].predecessors, from);
}

void ir_body_clear(struct ir_body *body)
{
    EACH (bb, body->bbs) {
        CLEAR(bb->successors);
        CLEAR(bb->predecessors);
        CLEAR(bb->chances);
    }
    CLEAR(body->parameters);
    CLEAR(body->bbs);
    CLEAR(body->ops);
    CLEAR(body->arguments);
    CLEAR(body->statements);
    CLEAR(body->scopes);
    *body = (struct ir_body){0};
}
