/* Writes the facts as text that parse.c reads back. */
#include "notation.h"

#include <ctype.h>
#include <inttypes.h>

void ir_print_value(FILE *out, ir_value value)
{
    if (value < IR_FIRST_VALUE)
        fputs(fixed_value_names[value], out);
    else
        fprintf(out, "%%%u", value);
}

void ir_print_extent(FILE *out, struct extent extent)
{
    if (extent.low > -EXTENT_FAR)
        fprintf(out, "%" PRId64, extent.low);
    if (!extent_is_exact(extent))
        fputs("..", out);
    if (!extent_is_exact(extent) && extent.high < EXTENT_FAR)
        fprintf(out, "%" PRId64, extent.high);
    if (extent.stride > 1)
        fprintf(out, "/%u+%u", extent.stride, extent.phase);
}

static void print_text(FILE *out, const char *text)
{
    fputc('"', out);
    for (; *text; text++)
        fprintf(out, iscntrl((unsigned char)*text) || *text == '"' || *text == '\\' ? "\\%03o" : "%c",
                (unsigned char)*text);
    fputc('"', out);
}

/* One symbol can be two functions, so the id goes with it. */
static void print_function(FILE *out, const struct facts *facts, function_id function)
{
    fprintf(out, "%s#%u", facts_function(facts, function)->symbol, function);
}

static bool is_zero(const struct attribute *attribute, const void *member)
{
    switch (attribute->type) {
    case ATTRIBUTE_BOOL:
        return !*(const bool *)member;
    case ATTRIBUTE_NUMBER:
    case ATTRIBUTE_BITS:
        return !*(const uint64_t *)member;
    case ATTRIBUTE_WEIGHT:
        return *(const float *)member == 0;
    case ATTRIBUTE_EXTENT:
        return extent_is_zero(*(const struct extent *)member);
    case ATTRIBUTE_TEXT:
        return !*(const char *const *)member;
    case ATTRIBUTE_FUNCTIONS:
    case ATTRIBUTE_INDEXES:
        return !((const index_list *)member)->count;
    default:
        return !*(const uint32_t *)member;
    }
}

static void print_member(FILE *out, const struct facts *facts, const struct attribute *attribute,
                         const void *member)
{
    const uint32_t *index = member;
    const index_list *list = member;
    switch (attribute->type) {
    case ATTRIBUTE_ENUM:
        fputs(attribute->names[*index], out);
        break;
    case ATTRIBUTE_NUMBER:
        fprintf(out, "%" PRId64, *(const int64_t *)member);
        break;
    case ATTRIBUTE_BITS:
        fprintf(out, "%#" PRIx64, *(const uint64_t *)member);
        break;
    case ATTRIBUTE_WEIGHT:
        fprintf(out, "%g", *(const float *)member);
        break;
    case ATTRIBUTE_EXTENT:
        ir_print_extent(out, *(const struct extent *)member);
        break;
    case ATTRIBUTE_TEXT:
        print_text(out, *(const char *const *)member);
        break;
    case ATTRIBUTE_FUNCTION:
        print_function(out, facts, *index);
        break;
    case ATTRIBUTE_FUNCTIONS:
    case ATTRIBUTE_INDEXES:
        EACH (item, *list) {
            fputs(item == list->at ? "" : ",", out);
            if (attribute->type == ATTRIBUTE_FUNCTIONS)
                print_function(out, facts, *item);
            else
                fprintf(out, "%u", *item);
        }
        break;
    default:
        fprintf(out, "%u", *index);
    }
}

static void print_attributes(FILE *out, const struct facts *facts, const struct attribute *attribute,
                             const void *record)
{
    for (; attribute->key; attribute++) {
        const void *member = (const char *)record + attribute->offset;
        if (is_zero(attribute, member))
            continue;
        if (attribute->type == ATTRIBUTE_FLAGS) {
            for (unsigned bit = 0; attribute->names[bit]; bit++)
                if (*(const uint32_t *)member >> bit & 1)
                    fprintf(out, " %s", attribute->names[bit]);
        } else if (attribute->type == ATTRIBUTE_BOOL) {
            fprintf(out, " %s", attribute->key);
        } else {
            fprintf(out, " %s=", attribute->key);
            print_member(out, facts, attribute, member);
        }
    }
}

static void print_line(FILE *out, const struct facts *facts, const struct attribute *attributes,
                       const void *record)
{
    print_attributes(out, facts, attributes, record);
    fputc('\n', out);
}

void facts_print_functions(FILE *out, const struct facts *facts, function_id first)
{
    for (function_id id = first; id < facts->functions.count; id++) {
        fputs("function ", out);
        print_function(out, facts, id);
        print_line(out, facts, function_attributes, facts_function(facts, id));
    }
}

void facts_print(FILE *out, const struct facts *facts)
{
    facts_print_functions(out, facts, 1);
    for (table_id id = 1; id < facts->tables.count; id++) {
        fprintf(out, "table %u", id);
        print_line(out, facts, table_attributes, &facts->tables.at[id]);
        EACH (entry, facts->tables.at[id].entries) {
            fputs("  entry", out);
            print_line(out, facts, entry_attributes, entry);
        }
    }
    for (holder_id id = 1; id < facts->holders.count; id++) {
        fprintf(out, "holder %u", id);
        print_line(out, facts, holder_attributes, &facts->holders.at[id]);
    }
}

static void print_operand(FILE *out, ir_value value)
{
    fputc(' ', out);
    ir_print_value(out, value);
}

static void print_op(FILE *out, const struct facts *facts, const struct ir_body *body, const struct ir_op *op)
{
    fprintf(out, "  @%u", op->statement);
    if (op->result != IR_NONE) {
        print_operand(out, op->result);
        fputs(" =", out);
    }
    fprintf(out, " %s", code_names[op->code]);
    if (op->callee) {
        fputc(' ', out);
        print_function(out, facts, op->callee);
    }
    if (op->a != IR_NONE || op->b != IR_NONE)
        print_operand(out, op->a);
    if (op->b != IR_NONE)
        print_operand(out, op->b);
    for (uint32_t i = 0; i < op->argument_count; i++) {
        const struct ir_argument *argument = &ir_arguments(body, op)[i];
        fprintf(out, "%s%s", i ? ", " : " (", passing_names[argument->passing]);
        if (argument->value != IR_NONE)
            print_operand(out, argument->value);
        print_attributes(out, facts, argument_attributes, argument);
    }
    fputs(op->argument_count ? ")" : "", out);
    print_line(out, facts, op_attributes, op);
}

static void print_bb(FILE *out, const struct facts *facts, const struct ir_body *body, uint32_t index)
{
    const struct ir_bb *bb = &body->bbs.at[index];
    fprintf(out, " bb %u", index);
    for (uint32_t i = 0; i < bb->successors.count; i++)
        fprintf(out, bb->chances.at[i] == 1 ? " -> %u" : " -> %u chance=%g", bb->successors.at[i],
                bb->chances.at[i]);
    fputc('\n', out);
    for (uint32_t op = bb->first_op; op < bb->end_op; op++)
        print_op(out, facts, body, &body->ops.at[op]);
}

void ir_body_print(FILE *out, const struct facts *facts, const struct ir_body *body)
{
    fputs("body ", out);
    print_function(out, facts, body->function);
    EACH (parameter, body->parameters)
        print_operand(out, *parameter);
    print_line(out, facts, body_attributes, body);
    /* In the order of their ops, and then those that have none. */
    for (uint32_t op = 0; op < body->ops.count; op = body->bbs.at[body->ops.at[op].bb].end_op)
        print_bb(out, facts, body, body->ops.at[op].bb);
    for (uint32_t bb = 0; bb < body->bbs.count; bb++)
        if (body->bbs.at[bb].first_op == body->bbs.at[bb].end_op && body->bbs.at[bb].successors.count)
            print_bb(out, facts, body, bb);
    for (uint32_t i = 0; i < body->scopes.count; i++) {
        fprintf(out, " scope %u", body->first_scope + i);
        print_line(out, facts, scope_attributes, &body->scopes.at[i]);
    }
    for (uint32_t i = 0; i < body->statements.count; i++) {
        fprintf(out, " statement %u", body->first_statement + i);
        print_line(out, facts, statement_attributes, &body->statements.at[i]);
    }
}
