#include "ir.h"

ir_value ir_new_value(struct ir_body *body)
{
    return body->value_count++;
}

struct ir_op *ir_add(struct ir_body *body, const struct ir_op *place, enum ir_kind kind)
{
    struct ir_op op = {.kind = kind, .block = place->block, .statement = place->statement};
    PUSH(body->ops, op);
    return &LAST(body->ops);
}

void ir_body_clear(struct ir_body *body)
{
    EACH (block, body->blocks) {
        CLEAR(block->successors);
        CLEAR(block->predecessors);
        CLEAR(block->chances);
    }
    CLEAR(body->blocks);
    CLEAR(body->ops);
    CLEAR(body->arguments);
    CLEAR(body->parameters);
    body->value_count = 0;
}
