// Inlines the wrappers that hide an allocation from partial escape. GCC's inliner has finished by then, and
// could not have known which calls matter; so this makes its decision by hand and lets it copy the body.
#include "builder.h"

namespace
{

using function_data = struct function;

// GCC weighed the caller's frame without them.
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

bool can_inline(const ir_function *function, const ir_op *op)
{
    gimple *call = statement_of(*op);
    tree caller = node_of(function)->decl;
    tree callee = node_of(op->callee)->decl;
    return program->after_inlining && !opt_for_fn(caller, flag_no_inline) &&
           gimple_call_fndecl(call) == callee && prototype_p(TREE_TYPE(callee)) &&
           types_compatible_p(gimple_call_fntype(call), TREE_TYPE(callee)) &&
           !gimple_call_must_tail_p(as_a<gcall *>(call)) && are_compiled_alike(caller, callee) &&
           !has_variables_in_memory(callee) && tree_inlinable_function_p(callee);
}

void inline_calls(ir_function *function, const index_list *ops)
{
    // GCC asserts that it copies no body whose own inlining is over. That only orders its passes.
    std::vector<function_data *> finished;
    EACH (index, *ops) {
        function_scope scope(function->body.ops.at[*index].callee);
        cgraph_edge::rebuild_edges();
        if (cfun->after_inlining)
            finished.push_back(cfun);
        cfun->after_inlining = false;
    }
    function_scope scope(function);
    cgraph_node *caller = node_of(function);
    cgraph_edge::rebuild_edges();
    EACH (index, *ops) {
        cgraph_edge *call = caller->get_edge(statement_of(function->body.ops.at[*index]));
        cgraph_node *copy = call->callee->create_clone(call->callee->decl, call->count, false, vNULL, true,
                                                       caller, nullptr, nullptr);
        call->redirect_callee(copy);
        call->inline_failed = CIF_OK;
    }
    caller->clear_stmts_in_references();
    optimize_inline_calls(caller->decl);
    for (function_data *body : finished)
        body->after_inlining = true;
    execute_fixup_cfg();
    finish_edits();
    program->has_inlined = true;
}
