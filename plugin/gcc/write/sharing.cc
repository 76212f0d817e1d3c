// GCC lets variables share bytes if it sees them live at different times. It sees only where each is named,
// and misses accesses through pointers. So unheap's variables are named on entry, together with the
// program's. Those statements become no instructions.
#include "builder.h"

namespace
{

// A guess. Each pair takes two statements.
const size_t most_pairs = 10000;

void name(builder &code, tree variable)
{
    TREE_ADDRESSABLE(variable) = 1;
    code.assign(make_ssa_name(ptr_type_node), build_fold_addr_expr(variable));
}

void end(builder &code, tree variable)
{
    code.assign(variable, build_clobber(TREE_TYPE(variable)));
}

bool ends_own_variable(gimple *statement)
{
    return gimple_clobber_p(statement) && VAR_P(gimple_assign_lhs(statement)) &&
           is_own_variable(gimple_assign_lhs(statement));
}

} // namespace

bool keep_variables_apart()
{
    std::vector<tree> own;
    std::vector<tree> users;
    unsigned i = 0;
    tree variable = NULL_TREE;
    FOR_EACH_LOCAL_DECL(cfun, i, variable)
    {
        if (!VAR_P(variable) || is_global_var(variable) || DECL_HAS_VALUE_EXPR_P(variable))
            continue;
        if (is_own_variable(variable) && (TREE_ADDRESSABLE(variable) || DECL_MODE(variable) == BLKmode))
            own.push_back(variable);
        else if (TREE_ADDRESSABLE(variable))
            users.push_back(variable);
    }
    if (own.empty())
        return false;
    // A variable that never ends shares with none. Temporaries end, so that they can share with each other.
    hash_set<tree> ending;
    for (gimple *statement : statements_where(ends_own_variable))
        if (own.size() * users.size() > most_pairs)
            remove_statement(statement);
        else
            ending.add(gimple_assign_lhs(statement));
    builder code = builder::on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), UNKNOWN_LOCATION);
    for (tree each : own) {
        name(code, each);
        if (!ending.contains(each))
            continue;
        for (tree other : users) {
            name(code, other);
            end(code, other);
        }
        end(code, each);
    }
    return true;
}
