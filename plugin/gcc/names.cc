// Names a site as the user wrote it. After inlining, the call of malloc may lie deep inside wrappers; the
// site is the call of the outermost small function that the block leaves.
#include "program.h"

extern "C" {
#include "../core/remark.h"
}

namespace
{

// More than this, and an inlined function is no wrapper or constructor.
const unsigned most_allocations = 4;
const unsigned most_statements = 80;

struct inlined_call {
    unsigned allocations, statements;
};

// For the function `counted_for`.
std::unique_ptr<hash_map<tree, inlined_call>> counted_calls;
const ir_function *counted_for;

tree inlined_function(tree scope)
{
    tree origin = inlined_function_outer_scope_p(scope) ? BLOCK_ABSTRACT_ORIGIN(scope) : NULL_TREE;
    return origin && TREE_CODE(origin) == FUNCTION_DECL ? origin : NULL_TREE;
}

void count_inlined_calls(const ir_function *function)
{
    counted_calls.reset(new hash_map<tree, inlined_call>);
    counted_for = function;
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node_of(function)->decl))
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at)) {
            gimple *statement = gsi_stmt(at);
            allocator kind =
                is_gimple_call(statement) ? allocator_of(gimple_call_fndecl(statement)) : ALLOCATOR_NONE;
            for (tree scope : inlined_calls(statement)) {
                inlined_call &call = counted_calls->get_or_insert(scope);
                call.statements++;
                call.allocations += kind && kind != ALLOCATOR_FREE;
            }
        }
}

bool is_constructor(const ir_function *function, tree scope)
{
    if (counted_for != function)
        count_inlined_calls(function);
    const inlined_call &call = counted_calls->get_or_insert(scope);
    return call.allocations <= most_allocations && call.statements <= most_statements;
}

// How many of CALLS, from the outermost, hold every use of the block.
size_t depth_of_uses(const std::vector<tree> &calls, const site *site)
{
    size_t depth = site->state == STATE_UNKNOWN ? 0 : calls.size();
    EACH (user, site->users) {
        gimple *statement = static_cast<gimple *>(*user);
        if (!depth || !statement || !gimple_has_location(statement))
            continue;
        std::vector<tree> theirs = inlined_calls(statement);
        size_t common =
            std::mismatch(calls.begin(), calls.end(), theirs.begin(), theirs.end()).first - calls.begin();
        depth = std::min(depth, common);
    }
    return depth;
}

const char *type_of_site(const ir_op *op, const site *site)
{
    gimple *call = statement_of(*op);
    if (op->allocator == ALLOCATOR_STRDUP || op->allocator == ALLOCATOR_STRNDUP)
        return "char[]";
    bool is_result = op->kind == IR_ALLOCATE || site->is_result;
    tree type = is_result && !(op->kind == IR_CALL && site->kind.type) ? allocated_type(call) : NULL_TREE;
    extent size = op->kind == IR_ALLOCATE ? op->length : extent_exactly(site->kind.size);
    const char *text = type ? describe_type(type, size) : nullptr;
    return text ? text : site->kind.type;
}

} // namespace

// GCC names a clone after its origin, a dot, and more.
const char *source_name(tree decl)
{
    const char *name = DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "";
    const char builtin[] = "__builtin_";
    if (!strncmp(name, builtin, strlen(builtin)))
        name += strlen(builtin);
    return strchr(name, '.') && program ? program->keep(std::string(name, strcspn(name, "."))) : name;
}

// The scopes of the inlined calls around STATEMENT, outermost first.
std::vector<tree> inlined_calls(gimple *statement)
{
    std::vector<tree> calls;
    for (tree scope = gimple_block(statement); scope && TREE_CODE(scope) == BLOCK;
         scope = BLOCK_SUPERCONTEXT(scope))
        if (inlined_function(scope) &&
            LOCATION_LOCUS(BLOCK_SOURCE_LOCATION(scope)) != DECL_SOURCE_LOCATION(inlined_function(scope)))
            calls.push_back(scope);
    std::reverse(calls.begin(), calls.end());
    return calls;
}

void forget_inlined_calls()
{
    counted_calls.reset();
    counted_for = nullptr;
}

void name_site(const ir_function *function, const ir_op *op, site *site)
{
    gimple *call = statement_of(*op);
    if (site_name *known = program->move_names.get(call)) {
        site->name = *known;
        return;
    }
    std::vector<tree> calls = inlined_calls(call);
    size_t least = depth_of_uses(calls, site);
    size_t depth = calls.size();
    while (depth > least && is_constructor(function, calls[depth - 1]))
        depth--;
    location_t location = depth < calls.size() ? BLOCK_SOURCE_LOCATION(calls[depth]) : gimple_location(call);
    if (LOCATION_LOCUS(location) == UNKNOWN_LOCATION)
        location = DECL_SOURCE_LOCATION(node_of(function)->decl);
    expanded_location place = expand_location(location);
    site_name &name = site->name;
    name.function = depth ? source_name(inlined_function(calls[depth - 1])) : function->name;
    name.scope = depth ? calls[depth - 1] : NULL_TREE;
    name.location = LOCATION_LOCUS(location);
    name.file = place.file ? place.file : "";
    name.line = place.line;
    name.column = place.column;
    name.type = type_of_site(op, site);
    name.id = site_id(&name);
}
