#include "resolvers.h"

namespace
{

const char attribute_name[] = "unheap reached by resolver";

} // namespace

void note_what_resolvers_reach()
{
    if (!options.count)
        return;
    std::vector<cgraph_node *> pending;
    hash_set<cgraph_node *> seen;
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node)
        if (node->ifunc_resolver && node->alias)
            pending.push_back(node->get_alias_target());
    while (!pending.empty()) {
        node = pending.back()->ultimate_alias_target();
        pending.pop_back();
        if (!node->definition || seen.add(node))
            continue;
        if (!node->inlined_to)
            add_attribute(node->decl, attribute_name);
        for (cgraph_edge *call = node->callees; call; call = call->next_callee)
            pending.push_back(call->callee);
    }
}

bool is_reached_by_resolver(tree decl)
{
    return lookup_attribute(attribute_name, DECL_ATTRIBUTES(decl));
}
