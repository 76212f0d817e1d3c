// Reads who calls whom. Direct calls need no function's body, so most are loaded only if they matter.
#include "read.h"

namespace
{

// Far above what GCC guesses for a few nested loops.
const double most_rate = 1 << 24;

bool may_hold_pointer(tree type)
{
    return POINTER_TYPE_P(type) || AGGREGATE_TYPE_P(type);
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
    if (node && may_be_interposed(node))
        return CAUSE_INTERPOSABLE;
    if (node && node->in_other_partition)
        return CAUSE_OTHER_PARTITION;
    if (has_body && !DECL_EXTERNAL(decl))
        return CAUSE_REPLACEABLE;
    return in_lto_p ? CAUSE_OUTSIDE_LINK : CAUSE_OTHER_FILE;
}

cause unseen_callers(cgraph_node *node)
{
    if (may_be_interposed(node) && (node->callers || node->used_from_other_partition))
        return CAUSE_CALLED_INTERPOSABLY;
    if (node->address_taken)
        return CAUSE_CALLED_THROUGH_POINTER;
    if (node->used_from_other_partition)
        return CAUSE_CALLED_FROM_PARTITION;
    if (!TREE_PUBLIC(node->decl) || is_borrowed(node->decl))
        return CAUSE_NONE;
    return in_lto_p ? CAUSE_CALLED_FROM_OUTSIDE : CAUSE_CALLED_ELSEWHERE;
}

bool passes_functions(tree type)
{
    for (tree parameter = TYPE_ARG_TYPES(type); parameter; parameter = TREE_CHAIN(parameter))
        if (points_to_function(TREE_VALUE(parameter)))
            return true;
    return points_to_function(TREE_TYPE(type));
}

// It may miss one that only copies a pointer between two fields.
bool handles_functions(cgraph_node *node)
{
    ipa_ref *reference = nullptr;
    for (unsigned i = 0; node->iterate_reference(i, reference); i++)
        if (is_a<cgraph_node *>(reference->referred) ||
            points_to_function(TREE_TYPE(reference->referred->decl)))
            return true;
    for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee)
        if (passes_functions(TREE_TYPE(edge->callee->decl)))
            return true;
    return node->indirect_calls || passes_functions(TREE_TYPE(node->decl));
}

} // namespace

bool takes_pointers(tree decl)
{
    tree type = TREE_TYPE(decl);
    for (tree parameter = TYPE_ARG_TYPES(type); parameter; parameter = TREE_CHAIN(parameter))
        if (may_hold_pointer(TREE_VALUE(parameter)))
            return true;
    return may_hold_pointer(TREE_TYPE(type)) || !prototype_p(type) || stdarg_p(type);
}

unit_reader::unit_reader(const struct profile *profile, bool reports)
    : found(facts_new(options)),
      holders(found, [this](cgraph_node *node) { return addressed_function(node); })
{
    found.profile = profile;
    found.names_sites = reports;
    PUSH(found.tables, ir_table{"plain data", false, true, false, {}});
    unit->tables.push_back(NULL_TREE);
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
    function.signature = declared_signature(TREE_TYPE(decl));
    function.allocator = allocator_of(decl);
    function.obstacle = node ? stand_down_cause(decl) : why_not_defined(decl);
    function.unseen_callers = node ? unseen_callers(node) : CAUSE_NONE;
    PUSH(found.functions, function);
    unit->functions.push_back({decl, node, 0});
    has_assertions |= node && (flags & FUNCTION_ASSERTIONS);
    // A failed assertion names the site.
    found.names_sites |= (flags & FUNCTION_MUST_REMOVE) || has_assertions;
    return found.functions.count - 1;
}

function_id unit_reader::defined_function(cgraph_node *node)
{
    tree decl = node->decl;
    function_id &function = unit->defined.get_or_insert(decl);
    if (!function)
        function = add_function(decl, node,
                                FUNCTION_DEFINED | flag_if(takes_pointers(decl), FUNCTION_TAKES_POINTERS) |
                                    flag_if(is_lent(decl), FUNCTION_LENT) |
                                    flag_if(is_borrowed(decl), FUNCTION_BORROWED) |
                                    flag_if(opt_for_fn(decl, optimize_size), FUNCTION_FOR_SIZE) |
                                    flag_if(unit->after_inlining, assertions_of(decl)));
    return function;
}

function_id unit_reader::outside_function(tree decl)
{
    function_id &function = outside.get_or_insert(decl);
    if (!function)
        function = add_function(decl, nullptr,
                                assertions_of(decl) | flag_if(is_must_remove(decl), FUNCTION_MUST_REMOVE) |
                                    flag_if(is_library(decl), FUNCTION_LIBRARY) |
                                    (fndecl_built_in_p(decl) ? builtin_flags(decl) : 0));
    return function;
}

function_id unit_reader::called_function(cgraph_node *node)
{
    cgraph_node *target = allocator_of(node->decl) ? nullptr : certain_body(node);
    return target ? defined_function(target) : outside_function(node->decl);
}

// A call is made direct by comparing its pointer with this function's address, so an alias will not do.
function_id unit_reader::addressed_function(cgraph_node *node)
{
    // GCC would complain if unheap made a direct call of it.
    bool is_forbidden = lookup_attribute("warning", DECL_ATTRIBUTES(node->decl)) ||
                        lookup_attribute("error", DECL_ATTRIBUTES(node->decl));
    return certain_body(node) == node && !is_forbidden ? called_function(node) : outside_function(node->decl);
}

void unit_reader::describe(function_id function)
{
    // A copy, since meeting its callees moves the list.
    ir_function caller = found.functions.at[function];
    std::vector<cgraph_node *> nodes = with_inlined(node_of(function));
    if (!unit->ignores_callees && std::any_of(nodes.begin(), nodes.end(), handles_functions)) {
        function_scope scope(function);
        caller.pointer_calls = holders.read_body();
        nodes = with_inlined(node_of(function));
    }
    link_share link = is_borrowed(decl_of(function)) ? link_share{} : link_share_of(decl_of(function));
    found.link = {found.link.share + link.share, larger(found.link.call_count, link.call_count)};
    std::map<function_id, double> rates;
    for (cgraph_node *node : nodes) {
        for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee)
            if (edge->inline_failed) {
                rates[called_function(edge->callee)] += edge->sreal_frequency().to_double() * RUNS_PER_RATE;
                caller.call_count++;
            }
        caller.flags |= flag_if(node->indirect_calls, FUNCTION_CALLS_POINTER);
    }
    for (auto &rate : rates) {
        PUSH(caller.calls, rate.first);
        PUSH(caller.call_rates, uint32_t(std::min(rate.second, most_rate)));
    }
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
