// Reads who calls whom. That needs no function's body, so bodies are loaded only if they matter.
#include "read.h"

namespace
{

bool may_hold_pointer(tree type)
{
    return POINTER_TYPE_P(type) || AGGREGATE_TYPE_P(type);
}

bool takes_pointers(tree decl)
{
    tree type = TREE_TYPE(decl);
    for (tree parameter = TYPE_ARG_TYPES(type); parameter; parameter = TREE_CHAIN(parameter))
        if (may_hold_pointer(TREE_VALUE(parameter)))
            return true;
    return may_hold_pointer(TREE_TYPE(type)) || !prototype_p(type) || stdarg_p(type);
}

uint32_t builtin_flags(tree decl)
{
    tree type = TREE_TYPE(decl);
    int flags = flags_from_decl_or_type(decl);
    bool is_floating = FLOAT_TYPE_P(TREE_TYPE(type)) ||
                       (TYPE_ARG_TYPES(type) && FLOAT_TYPE_P(TREE_VALUE(TYPE_ARG_TYPES(type))));
    return FUNCTION_BUILTIN | flag_if(flags & ECF_LEAF, FUNCTION_LEAF) |
           flag_if(is_floating, FUNCTION_FLOATING) |
           flag_if(!fndecl_built_in_p(decl, BUILT_IN_NORMAL) || (flags & (ECF_CONST | ECF_PURE)),
                   FUNCTION_PURE);
}

cause why_not_defined(tree decl)
{
    cgraph_node *node = cgraph_node::get(decl);
    bool has_body = node && node->definition;
    if ((fndecl_built_in_p(decl) || DECL_IN_SYSTEM_HEADER(decl)) && (!has_body || DECL_EXTERNAL(decl)))
        return CAUSE_LIBRARY;
    return has_body ? CAUSE_INTERPOSABLE : CAUSE_OTHER_FILE;
}

cause unseen_callers(const cgraph_node *node)
{
    if (node->address_taken)
        return CAUSE_CALLED_THROUGH_POINTER;
    if (!TREE_PUBLIC(node->decl))
        return CAUSE_NONE;
    return in_lto_p ? CAUSE_CALLED_FROM_OUTSIDE : CAUSE_CALLED_ELSEWHERE;
}

} // namespace

unit_reader::unit_reader(const struct profile *profile, bool reports) : found(facts_new(options))
{
    found.profile = profile;
    found.names_sites = reports;
    if (!unit->ignores_callees)
        add_tables();
}

unit_reader::~unit_reader()
{
    facts_clear(&found);
}

function_id unit_reader::add_function(tree decl, cgraph_node *node, uint32_t flags)
{
    ir_function function = {};
    function.symbol = symbol_of(decl);
    function.name = source_name(decl);
    function.flags = flags | flag_if(flags_from_decl_or_type(decl) & ECF_NORETURN, FUNCTION_NORETURN);
    function.allocator = allocator_of(decl);
    function.obstacle = node ? stand_down_cause(decl) : why_not_defined(decl);
    function.unseen_callers = node ? unseen_callers(node) : CAUSE_NONE;
    PUSH(found.functions, function);
    unit->functions.push_back({decl, node, 0});
    // A failed assertion names the site.
    found.names_sites |= (flags & FUNCTION_MUST_REMOVE) || (node && (flags & FUNCTION_NO_HEAP));
    return found.functions.count - 1;
}

function_id unit_reader::defined_function(cgraph_node *node)
{
    tree decl = node->decl;
    function_id &function = unit->defined.get_or_insert(decl);
    if (!function)
        function = add_function(decl, node,
                                FUNCTION_DEFINED | flag_if(takes_pointers(decl), FUNCTION_TAKES_POINTERS) |
                                    flag_if(asserts_no_heap(decl) && unit->after_inlining, FUNCTION_NO_HEAP));
    return function;
}

function_id unit_reader::outside_function(tree decl)
{
    function_id &function = outside.get_or_insert(decl);
    if (!function)
        function = add_function(decl, nullptr,
                                flag_if(asserts_no_heap(decl), FUNCTION_NO_HEAP) |
                                    flag_if(is_must_remove(decl), FUNCTION_MUST_REMOVE) |
                                    flag_if(is_library(decl), FUNCTION_LIBRARY) |
                                    (fndecl_built_in_p(decl) ? builtin_flags(decl) : 0));
    return function;
}

function_id unit_reader::called_function(cgraph_node *node)
{
    cgraph_node *target = allocator_of(node->decl) ? nullptr : certain_body(node);
    return target ? defined_function(target) : outside_function(node->decl);
}

void unit_reader::add_references(cgraph_node *node, ir_function &caller)
{
    ipa_ref *reference = nullptr;
    for (unsigned i = 0; node->iterate_reference(i, reference); i++) {
        cgraph_node *target = dyn_cast<cgraph_node *>(reference->referred);
        if (target && certain_body(target) == target)
            PUSH(caller.addresses, defined_function(target));
        else if (table_id *table = tables.get(reference->referred->decl))
            PUSH(caller.tables, *table);
    }
}

// Calls that GCC has decided to inline count as the caller's own code.
void unit_reader::describe(function_id function)
{
    // A copy, since meeting its callees moves the list.
    ir_function caller = found.functions.at[function];
    std::vector<cgraph_node *> pending = {node_of(function)};
    while (!pending.empty()) {
        cgraph_node *node = pending.back();
        pending.pop_back();
        for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee)
            if (edge->inline_failed)
                PUSH(caller.calls, called_function(edge->callee));
            else
                pending.push_back(edge->callee);
        if (node->indirect_calls)
            caller.flags |= FUNCTION_CALLS_POINTER;
        add_references(node, caller);
    }
    caller.call_count = caller.calls.count;
    for (index_list *list : {&caller.calls, &caller.addresses, &caller.tables})
        index_list_sort(list);
    found.functions.at[function] = caller;
}

function_id unit_reader::add(cgraph_node *node)
{
    function_id root = has_own_body(node) ? defined_function(node) : 0;
    for (; described < found.functions.count; described++)
        if (node_of(described))
            describe(described);
    return root;
}
