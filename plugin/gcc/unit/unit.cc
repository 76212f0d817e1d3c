#include "unit.h"

unit_view *unit;
unheap_options options;

unit_view::unit_view(bool after_inlining)
    : after_inlining(after_inlining), hides_library(after_inlining && hides_library_function())
{
    unit = this;
}

unit_view::~unit_view()
{
    arena_release();
    unit = nullptr;
}

bool has_own_body(cgraph_node *node)
{
    return node->has_gimple_body_p() && !node->inlined_to && !node->in_other_partition &&
           !DECL_EXTERNAL(node->decl) &&
           (unit->after_inlining ||
            (DECL_STRUCT_FUNCTION(node->decl) && gimple_in_ssa_p(DECL_STRUCT_FUNCTION(node->decl))));
}

namespace
{

// By another definition in the same link, or by one that a resolver picks.
bool may_be_overridden(cgraph_node *node)
{
    return DECL_WEAK(node->decl) || DECL_COMDAT(node->decl) || DECL_EXTERNAL(node->decl) ||
           node->ifunc_resolver || node->weakref || lookup_attribute("noipa", DECL_ATTRIBUTES(node->decl));
}

bool is_exported_for_interposition(cgraph_node *node)
{
    availability available = AVAIL_NOT_AVAILABLE;
    cgraph_node *target = node->ultimate_alias_target(&available);
    return available == AVAIL_INTERPOSABLE && !may_be_overridden(node) && !may_be_overridden(target);
}

} // namespace

bool may_be_interposed(cgraph_node *node)
{
    return is_exported_for_interposition(node) && !options.symbolic_functions;
}

cgraph_node *sure_target(cgraph_node *node)
{
    availability available = AVAIL_NOT_AVAILABLE;
    cgraph_node *target = node->ultimate_alias_target(&available);
    bool is_bound =
        available > AVAIL_INTERPOSABLE || (options.symbolic_functions && is_exported_for_interposition(node));
    return is_bound && !DECL_COMDAT(target->decl) && !lookup_attribute("noipa", DECL_ATTRIBUTES(target->decl))
               ? target
               : nullptr;
}

cgraph_node *certain_body(cgraph_node *node)
{
    cgraph_node *target = sure_target(node);
    return target && !unit->ignores_callees && has_own_body(target) ? target : nullptr;
}

function_id find_defined(tree decl)
{
    function_id *function = unit->defined.get(decl);
    return function ? *function : 0;
}

function_id find_called(tree decl)
{
    cgraph_node *node = cgraph_node::get(decl);
    cgraph_node *target = node ? certain_body(node) : nullptr;
    return target ? find_defined(target->decl) : 0;
}

std::vector<cgraph_node *> with_inlined(cgraph_node *node)
{
    std::vector<cgraph_node *> nodes = {node};
    for (size_t next = 0; next < nodes.size(); next++)
        for (cgraph_edge *edge = nodes[next]->callees; edge; edge = edge->next_callee)
            if (!edge->inline_failed)
                nodes.push_back(edge->callee);
    return nodes;
}

void load_body(cgraph_node *node)
{
    // Inlining runs as a pass of its own, whose end would close this pass's -fopt-info stream.
    bool reopens = dump_enabled_p() && node->ipa_transforms_to_apply.exists();
    if (reopens)
        g->get_dumps()->dump_finish(current_pass->static_pass_number);
    node->get_body();
    if (reopens)
        g->get_dumps()->dump_start(current_pass->static_pass_number, &dump_flags);
}

function_scope::function_scope(function_id function)
{
    if (unit->after_inlining)
        load_body(node_of(function));
    push_cfun(DECL_STRUCT_FUNCTION(decl_of(function)));
}

function_scope::~function_scope()
{
    pop_cfun();
}
