// Follows a printf format from the library's call back through the program's own wrappers, to the constants
// that their callers pass. If none of those prints an address, the unnamed arguments are only read.
#include "body_reader.h"

namespace
{

cgraph_node *holder_of(const cgraph_edge *call)
{
    return call->caller->inlined_to ? call->caller->inlined_to : call->caller;
}

// False if there may be others. Loading a body renews its calls, so the list is read before and after.
bool load_callers(cgraph_node *node)
{
    if (!unit->after_inlining || !node->only_called_directly_p() || node->has_aliases_p())
        return false;
    std::vector<cgraph_node *> callers;
    for (cgraph_edge *call = node->callers; call; call = call->next_caller) {
        callers.push_back(holder_of(call));
        if (!callers.back()->has_gimple_body_p() || callers.back()->in_other_partition)
            return false;
    }
    push_cfun(nullptr);
    for (cgraph_node *caller : callers)
        load_body(caller);
    pop_cfun();
    return true;
}

bool add_arguments(tree parameter, std::vector<tree> &sources)
{
    cgraph_node *node = cgraph_node::get(DECL_CONTEXT(parameter));
    unsigned position = 0;
    tree declared = DECL_ARGUMENTS(node->decl);
    for (; declared && declared != parameter; declared = DECL_CHAIN(declared))
        position++;
    if (!declared || !load_callers(node))
        return false;
    for (cgraph_edge *call = node->callers; call; call = call->next_caller) {
        if (!call->call_stmt || gimple_call_fndecl(call->call_stmt) != node->decl ||
            position >= gimple_call_num_args(call->call_stmt))
            return false;
        sources.push_back(gimple_call_arg(call->call_stmt, position));
    }
    return true;
}

// Adds the values from which NAME may come. False if they are not known.
bool add_sources(tree name, std::vector<tree> &sources, std::vector<tree> &parameters,
                 hash_map<tree, bool> &plain_formats)
{
    gimple *definition = SSA_NAME_DEF_STMT(name);
    if (SSA_NAME_IS_DEFAULT_DEF(name)) {
        tree parameter = SSA_NAME_VAR(name);
        if (!parameter || TREE_CODE(parameter) != PARM_DECL)
            return false;
        if (bool *known = plain_formats.get(parameter))
            return *known;
        parameters.push_back(parameter);
        return add_arguments(parameter, sources);
    }
    if (gphi *merge = dyn_cast<gphi *>(definition)) {
        for (unsigned i = 0; i < gimple_phi_num_args(merge); i++)
            sources.push_back(gimple_phi_arg_def(merge, i));
        return true;
    }
    if (!gimple_assign_single_p(definition) || gimple_assign_load_p(definition))
        return false;
    sources.push_back(gimple_assign_rhs1(definition));
    return true;
}

bool all_sources_are_plain(tree format, std::vector<tree> &parameters, hash_map<tree, bool> &plain_formats)
{
    std::vector<tree> sources = {format};
    hash_set<tree> seen;
    while (!sources.empty()) {
        tree source = sources.back();
        sources.pop_back();
        if (integer_zerop(source) || seen.add(source))
            continue;
        unsigned long long text_arguments = 0;
        const char *text = TREE_CODE(source) == ADDR_EXPR ? c_getstr(source) : nullptr;
        if (text ? !libc_printf_is_plain(text, &text_arguments)
                 : TREE_CODE(source) != SSA_NAME || !add_sources(source, sources, parameters, plain_formats))
            return false;
    }
    return true;
}

// Each parameter is followed once. One that was met on the way to a doubtful format shares its doubt.
bool is_always_plain(tree format, hash_map<tree, bool> &plain_formats)
{
    std::vector<tree> parameters;
    bool plain = all_sources_are_plain(format, parameters, plain_formats);
    for (tree parameter : parameters)
        plain_formats.put(parameter, plain);
    return plain;
}

} // namespace

const char *format_of(gcall *call, const libc_row *row, hash_map<tree, bool> &plain_formats)
{
    const char *role = strchr(row->arguments, LIBC_PRINTF);
    if (!role || gimple_call_num_args(call) < strlen(row->arguments))
        return nullptr;
    tree format = gimple_call_arg(call, role - row->arguments);
    if (const char *text = c_getstr(format))
        return text;
    return strchr(row->arguments, LIBC_LIST) && is_always_plain(format, plain_formats) ? "" : nullptr;
}
