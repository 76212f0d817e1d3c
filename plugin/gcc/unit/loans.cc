// Gives one function's body to several partitions of a link. Only the partition of its host emits it. The
// others analyze it and clone it, and then call the host's.
//
// GCC copies a comdat function to each partition that uses it, so for that purpose alone it is made one.
#include "unit.h"

namespace
{

// The value of each is the number of a host.
const char lent_name[] = "unheap lent";
const char host_name[] = "unheap host";
const char borrowed_name[] = "unheap borrowed";

tree number_in(const char *name, tree decl)
{
    tree found = lookup_attribute(name, DECL_ATTRIBUTES(decl));
    return found ? TREE_VALUE(TREE_VALUE(found)) : NULL_TREE;
}

void add_number(const char *name, tree decl, uint32_t number)
{
    if (!number_in(name, decl))
        add_attribute(decl, name, build_tree_list(NULL_TREE, size_int(number)));
}

// As GCC does for a local symbol that another partition uses.
void make_hidden(cgraph_node *node)
{
    tree decl = node->decl;
    if (!node->unique_name) {
        const char *old_name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl));
        symtab->change_decl_assembler_name(decl, clone_function_name_numbered(decl, "lent"));
        if (node->lto_file_data)
            lto_record_renamed_decl(node->lto_file_data, old_name,
                                    IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl)));
    }
    TREE_PUBLIC(decl) = DECL_VISIBILITY_SPECIFIED(decl) = 1;
    DECL_VISIBILITY(decl) = VISIBILITY_HIDDEN;
}

bool is_here(cgraph_node *node)
{
    return node->definition && !node->in_other_partition && !node->inlined_to;
}

} // namespace

bool may_be_lent(cgraph_node *node)
{
    // GCC would put a thunk in the first partition that has the function, which may be a borrower.
    for (cgraph_edge *call = node->callers; call; call = call->next_caller)
        if (call->caller->thunk)
            return false;
    // One in a table would also go to partitions that never call it. When GCC 12 drops it there, it can lose
    // the body of a function that is inlined in it.
    bool is_only_called = !node->address_taken && !node->force_output && !node->forced_by_abi &&
                          !node->has_aliases_p() && !DECL_STATIC_CONSTRUCTOR(node->decl) &&
                          !DECL_STATIC_DESTRUCTOR(node->decl);
    // The name that it gets is unique only within this link.
    return !flag_incremental_link && is_only_called && node->versionable && !TREE_PUBLIC(node->decl) &&
           !node->get_section() && !DECL_VIRTUAL_P(node->decl) && !DECL_STATIC_CHAIN(node->decl) &&
           !early_stand_down_cause(node->decl);
}

void lend(cgraph_node *node, cgraph_node *host, uint32_t host_number)
{
    make_hidden(node);
    node->set_comdat_group(DECL_ASSEMBLER_NAME(node->decl));
    add_number(lent_name, node->decl, host_number);
    add_number(host_name, host->decl, host_number);
}

void receive_loans()
{
    std::set<uint64_t> hosts;
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION (node)
        if (tree number = is_here(node) ? number_in(host_name, node->decl) : NULL_TREE)
            hosts.insert(tree_to_uhwi(number));
    FOR_EACH_FUNCTION (node) {
        tree number = number_in(lent_name, node->decl);
        if (number)
            node->set_comdat_group(NULL_TREE);
        if (!number || !is_here(node))
            continue;
        node->used_from_other_partition = hosts.count(tree_to_uhwi(number));
        if (!node->used_from_other_partition)
            add_attribute(node->decl, borrowed_name);
    }
}

bool is_lent(tree decl)
{
    return number_in(lent_name, decl);
}

bool is_borrowed(tree decl)
{
    return TREE_PUBLIC(decl) && lookup_attribute(borrowed_name, DECL_ATTRIBUTES(decl));
}

void return_loans()
{
    bool any = false;
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node)
        if (is_borrowed(node->decl) && !node->inlined_to) {
            DECL_EXTERNAL(node->decl) = 1;
            node->local = false;
            node->in_other_partition = true;
            any = true;
        }
    // Told anything else, GCC would keep those bodies for inlining.
    symtab_state state = symtab->state;
    symtab->state = IPA_SSA_AFTER_INLINING;
    if (any)
        symtab->remove_unreachable_nodes(nullptr);
    symtab->state = state;
}
