// Small questions about the current function's statements.
#ifndef UNHEAP_STATEMENTS_H
#define UNHEAP_STATEMENTS_H

#include "compat.h"

inline tree without_copies(tree value)
{
    while (TREE_CODE(value) == SSA_NAME && gimple_assign_ssa_name_copy_p(SSA_NAME_DEF_STMT(value)))
        value = gimple_assign_rhs1(SSA_NAME_DEF_STMT(value));
    return value;
}

// A list, so that the caller may edit the function while it goes through them.
template <typename test> std::vector<gimple *> statements_where(test matches)
{
    std::vector<gimple *> found;
    basic_block bb = nullptr;
    FOR_EACH_BB_FN (bb, cfun)
        for (gimple_stmt_iterator at = gsi_start_bb(bb); !gsi_end_p(at); gsi_next(&at))
            if (matches(gsi_stmt(at)))
                found.push_back(gsi_stmt(at));
    return found;
}

// But for debug statements, which must not change the code.
inline std::vector<gimple *> all_statements()
{
    return statements_where([](gimple *any) { return !is_gimple_debug(any); });
}

template <typename visitor> void each_direct_call(visitor visit)
{
    for (gimple *call : statements_where(is_gimple_call))
        if (tree callee = gimple_call_fndecl(call))
            visit(as_a<gcall *>(call), callee);
}

#endif
