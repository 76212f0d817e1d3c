/* Names a site as the user wrote it. After inlining, the call of malloc may lie deep inside wrappers; the
   site is the call of the outermost constructor that the block leaves. */
#define _GNU_SOURCE 1
#include "graph.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct ir_statement *statement_at(const struct ir_body *body, statement_id statement)
{
    return &body->statements.at[statement - body->first_statement];
}

static const struct ir_scope *scope_at(const struct ir_body *body, scope_id scope)
{
    return &body->scopes.at[scope - body->first_scope];
}

static void count_in(const struct ir_body *body, uint32_t *counts, scope_id scope)
{
    for (; scope; scope = scope_at(body, scope)->parent)
        counts[scope - body->first_scope]++;
}

struct namer namer_new(const struct facts *facts, const struct ir_body *body)
{
    struct namer namer = {facts, body, zeroed(body->scopes.count, sizeof(uint32_t)),
                          zeroed(body->scopes.count, sizeof(uint32_t))};
    EACH (statement, body->statements)
        count_in(body, namer.statements, statement->scope);
    EACH (op, body->ops)
        if (body->scopes.count && op->code == IR_ALLOCATE && !op_is(op, OP_GUESSED))
            count_in(body, namer.allocations, statement_at(body, op->statement)->scope);
    return namer;
}

void namer_clear(struct namer *namer)
{
    free(namer->allocations);
    free(namer->statements);
}

static bool lies_in(const struct ir_body *body, scope_id inner, scope_id outer)
{
    while (inner && inner != outer)
        inner = scope_at(body, inner)->parent;
    return inner == outer;
}

/* Whether the inlined call SCOPE is one of a constructor, and the block is used outside it. */
static bool hands_out(const struct namer *namer, scope_id scope, const index_list *users)
{
    const struct ir_body *body = namer->body;
    if (!was_constructor(namer->allocations[scope - body->first_scope],
                         namer->statements[scope - body->first_scope]))
        return false;
    if (!users)
        return true;
    EACH (user, *users)
        if (*user && statement_at(body, *user)->has_location &&
            !lies_in(body, statement_at(body, *user)->scope, scope))
            return true;
    return false;
}

static const char *describe_type(const struct ir_statement *call, struct extent size)
{
    int64_t element = call->pointee_size;
    if (element > 0 && extent_is_exact(size) && size.low > element && size.low % element == 0)
        return arena_format("%s[%" PRId64 "]", call->pointee, size.low / element);
    if (element > 0 && !extent_is_exact(size) && (!call->points_to_aggregate || size.stride % element == 0))
        return arena_format("%s[]", call->pointee);
    return call->pointee;
}

static const char *type_of(const struct ir_statement *call, const struct ir_op *op, const struct kind *kind,
                           bool is_result)
{
    if (op->allocator == ALLOCATOR_STRDUP || op->allocator == ALLOCATOR_STRNDUP ||
        op->allocator == ALLOCATOR_FORMAT)
        return "char[]";
    if (kind && (kind->type || !is_result))
        return kind->type;
    return call->pointee ? describe_type(call, kind ? extent_exactly(kind->demand.size) : op->length) : NULL;
}

struct site_name namer_name(const struct namer *namer, const struct ir_op *op, const index_list *users,
                            const struct kind *kind, bool is_result)
{
    const struct ir_body *body = namer->body;
    if (!namer->facts->names_sites)
        return (struct site_name){0};
    const struct ir_statement *call = statement_at(body, op->statement);
    if (call->name)
        return *call->name;
    struct site_name name = {
        .type = type_of(call, op, kind, is_result), .position = call->position, .scope = call->scope};
    for (; name.scope && hands_out(namer, name.scope, users); name.scope = scope_at(body, name.scope)->parent)
        name.position = scope_at(body, name.scope)->position;
    name.function = name.scope ? scope_at(body, name.scope)->function
                               : facts_function(namer->facts, body->function)->name;
    name.id = name_site_id(&name);
    return name;
}

uint64_t name_function_id(const char *function, const char *file)
{
    return hash_text(hash_text(0, function), basename(file));
}

uint64_t name_site_id(const struct site_name *name)
{
    return hash_mix(hash_mix(name_function_id(name->function, name->position.file), name->position.line),
                    name->position.column);
}
