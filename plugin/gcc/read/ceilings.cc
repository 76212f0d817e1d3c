// Looks for a call that could give a mutex a priority ceiling. glibc allocates to lock such a mutex.
#include "body_reader.h"

namespace
{

bool may_ask_for_ceiling(cgraph_node *setter)
{
    if (setter->address_taken || !load_callers(setter))
        return true;
    for (cgraph_edge *call = setter->callers; call; call = call->next_caller) {
        bool has_protocol = call->call_stmt && gimple_call_num_args(call->call_stmt) == 2;
        tree protocol = has_protocol ? gimple_call_arg(call->call_stmt, 1) : NULL_TREE;
        if (!tree_fits_shwi_p(protocol) || tree_to_shwi(protocol) == LIBC_CEILING_PROTOCOL)
            return true;
    }
    return false;
}

} // namespace

bool may_have_ceilings()
{
    symtab_node *node = symtab_node::get_for_asmname(get_identifier(libc_protocol_setter));
    for (; node; node = node->next_sharing_asm_name)
        if (is_a<cgraph_node *>(node) && may_ask_for_ceiling(dyn_cast<cgraph_node *>(node)))
            return true;
    return false;
}
