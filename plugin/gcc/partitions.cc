#include "partitions.h"

#include "read/read.h"

extern "C" {
#include "../core/plan/plan.h"
}

namespace
{

bool user_chose_partitioning()
{
    for (unsigned i = 1; i < save_decoded_options_count; i++)
        if (save_decoded_options[i].opt_index == OPT_flto_partition_)
            return true;
    return false;
}

// An assertion must not depend on how the link is split, and neither must the numbers of `bisect`. In a
// relocatable link, the names that GCC shares between partitions could clash with those of another.
bool needs_one_partition()
{
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION (node)
        if ((node->definition && assertions_of(node->decl)) || is_must_remove(node->decl))
            return true;
    return flag_incremental_link || options.bisect != options_default().bisect;
}

// One that GCC places by itself, and may place anywhere.
bool is_movable(symtab_node *node)
{
    cgraph_node *function = dyn_cast<cgraph_node *>(node);
    return node->definition && !node->alias && !(function && function->thunk) && !node->no_reorder &&
           !node->get_comdat_group() && !node->same_comdat_group &&
           node->get_partitioning_class() == SYMBOL_PARTITION;
}

class link_reader
{
  public:
    std::vector<symtab_node *> nodes;
    link_symbol_list symbols = {};
    int64_t call_count = 0;

    link_reader()
    {
        symtab_node *node = nullptr;
        FOR_EACH_SYMBOL (node)
            if (is_movable(node)) {
                ids.put(node, nodes.size());
                nodes.push_back(node);
            }
        for (symtab_node *each : nodes) {
            link_symbol symbol = {};
            symbol.size = 1;
            if (cgraph_node *function = dyn_cast<cgraph_node *>(each)) {
                symbol.size = larger(1, ipa_size_summaries->get(function)->size);
                symbol.may_be_lent = may_be_lent(function) && takes_pointers(function->decl);
                for (cgraph_node *part : with_inlined(function))
                    read_function(part, symbol);
            } else {
                read_references(each, symbol);
            }
            index_list_sort(&symbol.uses);
            PUSH(symbols, symbol);
        }
    }

    ~link_reader()
    {
        EACH (symbol, symbols)
            CLEAR(symbol->uses);
        CLEAR(symbols);
    }

  private:
    hash_map<symtab_node *, uint32_t> ids;

    void add_use(symtab_node *used, link_symbol &symbol)
    {
        cgraph_node *function = dyn_cast<cgraph_node *>(used);
        allocator called = function ? allocator_of(used->decl) : ALLOCATOR_NONE;
        symbol.habits |= flag_if(called, called == ALLOCATOR_FREE ? HABIT_FREES : HABIT_ALLOCATES);
        symtab_node *target = function ? sure_target(function) : used->ultimate_alias_target();
        if (uint32_t *id = target ? ids.get(target) : nullptr)
            PUSH(symbol.uses, *id);
    }

    // Plain data is the same to the analysis wherever it is. But a function that cannot be copied may keep
    // the addresses of its labels there.
    void read_references(symtab_node *node, link_symbol &symbol, bool needs_data = false)
    {
        ipa_ref *reference = nullptr;
        ipa_ref *further = nullptr;
        for (unsigned i = 0; node->iterate_reference(i, reference); i++)
            if (needs_data || is_a<cgraph_node *>(reference->referred) ||
                reference->referred->iterate_reference(0, further))
                add_use(reference->referred, symbol);
    }

    void read_function(cgraph_node *node, link_symbol &symbol)
    {
        read_references(node, symbol, !node->versionable);
        // A nested function may jump to a label of the one around it.
        tree outer = DECL_STATIC_CHAIN(node->decl) ? decl_function_context(node->decl) : NULL_TREE;
        if (cgraph_node *around = outer ? cgraph_node::get(outer) : nullptr)
            add_use(around, symbol);
        for (cgraph_edge *call = node->callees; call; call = call->next_callee)
            if (call->inline_failed) {
                call_count++;
                add_use(call->callee, symbol);
            }
    }
};

void make_loans(const link_reader &link)
{
    for (uint32_t i = 0; i < link.symbols.count; i++) {
        const link_symbol &symbol = link.symbols.at[i];
        if (symbol.host == i)
            continue;
        cgraph_node *host = as_a<cgraph_node *>(link.nodes[symbol.host]);
        lend(as_a<cgraph_node *>(link.nodes[i]), host, symbol.host);
        // GCC balances its partitions by these sizes, and would count the loan nowhere.
        ipa_size_summaries->get(host)->size += int(symbol.size);
    }
}

// GCC keeps the members of a comdat group together by a ring of pointers. A ring with no group has no other
// effect, and does not reach the partitions.
void link_rings(const link_reader &link)
{
    for (uint32_t i = 0; i < link.symbols.count; i++) {
        symtab_node *node = link.nodes[i];
        symtab_node *first = link.nodes[link.symbols.at[i].bundle];
        if (node != first) {
            node->same_comdat_group = first->same_comdat_group ? first->same_comdat_group : first;
            first->same_comdat_group = node;
        }
    }
}

} // namespace

void steer_partitions()
{
    if (needs_one_partition() && !user_chose_partitioning())
        flag_lto_partition = LTO_PARTITION_ONE;
    if (flag_lto_partition == LTO_PARTITION_ONE)
        return;
    if (!global_options_set.x_param_lto_partitions)
        param_lto_partitions = MOST_PARTITIONS;
    link_reader link;
    bundles_find(&link.symbols, &options);
    for (uint32_t i = 0; i < link.symbols.count; i++)
        if (is_a<cgraph_node *>(link.nodes[i]))
            note_link_share(link.nodes[i]->decl, {link.symbols.at[i].share, link.call_count});
    symtab_node::checking_verify_symtab_nodes();
    // GCC would check the symbols once more, and refuse a ring. Nothing else is left for this process to
    // check.
    flag_checking = 0;
    make_loans(link);
    link_rings(link);
}

// A partition is larger with its loans, and GCC collects nothing until it holds 256 MiB. Measured on git:
// this saves a sixth of the link's memory, and costs no time.
void collect_garbage_sooner()
{
    const int kibibytes = 16384;
    if (!global_options_set.x_param_ggc_min_heapsize)
        param_ggc_min_heapsize = std::min(param_ggc_min_heapsize, kibibytes);
}
