// Whether a function could be left uncalled, were it not for what it frees.
#include "program.h"

namespace
{

bool has_other_effect(gimple *statement)
{
    if (is_gimple_debug(statement) || gimple_clobber_p(statement))
        return false;
    if (gimple_code(statement) == GIMPLE_ASM || gimple_has_volatile_ops(statement) ||
        stmt_could_throw_p(cfun, statement) || gimple_store_p(statement))
        return true;
    if (!is_gimple_call(statement))
        return gimple_could_trap_p_1(statement, false, false);
    // The core looks into the program's own functions.
    tree callee = gimple_call_fndecl(statement);
    return !callee ||
           !((allocator_of(callee) == ALLOCATOR_FREE && is_library(callee)) || function_with_body(callee));
}

// Not so where it may abort, or halt in an empty loop.
bool every_block_can_return()
{
    std::vector<basic_block> pending = {EXIT_BLOCK_PTR_FOR_FN(cfun)};
    hash_set<basic_block> returning;
    while (!pending.empty()) {
        basic_block block = pending.back();
        pending.pop_back();
        if (!returning.add(block))
            for (unsigned i = 0; i < EDGE_COUNT(block->preds); i++)
                pending.push_back(EDGE_PRED(block, i)->src);
    }
    return returning.elements() == size_t(n_basic_blocks_for_fn(cfun));
}

} // namespace

bool only_frees()
{
    return VOID_TYPE_P(TREE_TYPE(DECL_RESULT(cfun->decl))) && statements_where(has_other_effect).empty() &&
           every_block_can_return();
}
