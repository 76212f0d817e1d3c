#include "carried_handle.h"

namespace
{

const char get_marker[] = "unheap.get_handle";
const char set_marker[] = "unheap.set_handle";

tree handle_marker(const char *name, tree result)
{
    return declare_leaf(name, build_function_type_list(result, ptr_type_node, NULL_TREE));
}

} // namespace

void carry_handle(const std::vector<gcall *> &calls)
{
    tree chain = get_or_create_ssa_default_def(cfun, cfun->static_chain_decl);
    builder start = builder::on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), UNKNOWN_LOCATION);
    tree handle = start.call(handle_marker(get_marker, ptr_type_node), {null_pointer_node});
    replace_uses_by(chain, handle);
    // So that GCC does not tell the callers that the chain is unused.
    gimple_call_set_arg(SSA_NAME_DEF_STMT(handle), 0, chain);
    update_stmt(SSA_NAME_DEF_STMT(handle));
    for (gcall *call : calls)
        builder(call).call(handle_marker(set_marker, void_type_node), {gimple_call_chain(call)});
}

bool write_carried_handles()
{
    std::vector<gcall *> gets = calls_of_marker(get_marker);
    if (gets.empty())
        return false;
    tree handle =
        new_at_entry(ptr_type_node, "handle", get_or_create_ssa_default_def(cfun, cfun->static_chain_decl));
    for (gcall *set : calls_of_marker(set_marker)) {
        builder(set).assign(handle, gimple_call_arg(set, 0));
        remove_statement(set);
    }
    for (gcall *get : gets)
        replace_statement(get, handle);
    return true;
}
