// What is true of the current function as a whole.
#include "body_reader.h"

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
           !((allocator_of(callee) == ALLOCATOR_FREE && is_library(callee)) || find_called(callee));
}

// False if some bb has no way to the exit: it aborts, or is an endless loop.
bool every_bb_can_return()
{
    std::vector<basic_block> pending = {EXIT_BLOCK_PTR_FOR_FN(cfun)};
    hash_set<basic_block> returning;
    while (!pending.empty()) {
        basic_block bb = pending.back();
        pending.pop_back();
        if (!returning.add(bb))
            for (unsigned i = 0; i < EDGE_COUNT(bb->preds); i++)
                pending.push_back(EDGE_PRED(bb, i)->src);
    }
    return returning.elements() == size_t(n_basic_blocks_for_fn(cfun));
}

// Inlining such a function would add stack that GCC's limits on the caller's frame never counted.
bool has_variables_in_memory(tree decl)
{
    unsigned i = 0;
    tree variable = NULL_TREE;
    FOR_EACH_LOCAL_DECL(DECL_STRUCT_FUNCTION(decl), i, variable)
    if (VAR_P(variable) && !is_global_var(variable) && !is_gimple_reg(variable))
        return true;
    for (tree parameter = DECL_ARGUMENTS(decl); parameter; parameter = DECL_CHAIN(parameter))
        if (!is_gimple_reg(parameter))
            return true;
    return false;
}

bool are_compiled_alike(tree caller, tree callee)
{
    return DECL_FUNCTION_SPECIFIC_TARGET(caller) == DECL_FUNCTION_SPECIFIC_TARGET(callee) &&
           DECL_FUNCTION_SPECIFIC_OPTIMIZATION(caller) == DECL_FUNCTION_SPECIFIC_OPTIMIZATION(callee) &&
           (!DECL_FUNCTION_PERSONALITY(callee) ||
            DECL_FUNCTION_PERSONALITY(callee) == DECL_FUNCTION_PERSONALITY(caller));
}

} // namespace

// Whether it could be left uncalled, were it not for what it frees.
bool only_frees()
{
    return VOID_TYPE_P(TREE_TYPE(DECL_RESULT(cfun->decl))) && statements_where(has_other_effect).empty() &&
           every_bb_can_return();
}

bool is_getter()
{
    tree result = TREE_TYPE(DECL_RESULT(cfun->decl));
    auto does_more = [](gimple *any) {
        return is_gimple_call(any) || is_a<gasm *>(any) || gimple_store_p(any);
    };
    return (INTEGRAL_TYPE_P(result) || SCALAR_FLOAT_TYPE_P(result)) &&
           int_size_in_bytes(result) <= UNITS_PER_WORD && number_of_loops(cfun) <= 1 &&
           statements_where(does_more).empty();
}

bool is_inlinable()
{
    tree decl = cfun->decl;
    if (!unit->after_inlining || has_scalars(decl) || has_variables_in_memory(decl) ||
        lookup_attribute("always_inline", DECL_ATTRIBUTES(decl)))
        return false;
    // Asking would repeat -Winline.
    bool were_inhibited = inhibit_all_warnings(true);
    bool inlinable = tree_inlinable_function_p(decl);
    inhibit_all_warnings(were_inhibited);
    return inlinable;
}

bool may_inline(gcall *call, tree callee)
{
    return unit->after_inlining && !opt_for_fn(cfun->decl, flag_no_inline) &&
           gimple_call_fndecl(call) == callee && prototype_p(TREE_TYPE(callee)) &&
           types_compatible_p(gimple_call_fntype(call), TREE_TYPE(callee)) &&
           !gimple_call_must_tail_p(call) && are_compiled_alike(cfun->decl, callee);
}
