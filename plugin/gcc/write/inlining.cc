// Inlines methods, and the wrappers that hide an allocation from partial escape. GCC's inliner has finished
// by then, and could not have known which calls matter; so this makes its decision by hand and lets it copy
// the body.
#include "builder.h"

namespace
{

// Plain GCC never sees this copy. It may be in an arm that cannot run, and treat a block as a larger one.
void silence_copy(gimple *statement)
{
    auto silence_reference = [](tree *node, int *, void *) -> tree {
        if (REFERENCE_CLASS_P(*node) || TREE_CODE(*node) == ADDR_EXPR)
            silence(*node);
        return NULL_TREE;
    };
    silence(statement);
    for (unsigned i = 0; !is_a<gphi *>(statement) && i < gimple_num_ops(statement); i++)
        walk_tree(gimple_op_ptr(statement, i), silence_reference, nullptr, nullptr);
}

// Or GCC would carry another type's result, such as -1, into the caller's statements and warn of them.
void hide_result(gcall *call)
{
    tree seen = gimple_call_lhs(call);
    if (!seen)
        return;
    tree returned = make_ssa_name(TREE_TYPE(seen));
    gimple_call_set_lhs(call, returned);
    update_stmt(call);
    builder code = builder::after(call);
    code.emit(gimple_build_assign(seen, code.opaque(returned)));
}

} // namespace

void call_directly(const ir_body &body, const index_list &guessed_ops)
{
    function_scope scope(body.function);
    EACH (index, guessed_ops) {
        const ir_op &op = body.ops.at[*index];
        gimple *call = statement_of(op.statement);
        // GCC cannot inline a call of another type.
        if (!types_compatible_p(gimple_call_fntype(call), TREE_TYPE(decl_of(op.callee))))
            continue;
        gimple *original = unit->originals.get(call) ? *unit->originals.get(call) : call;
        hide_result(call_directly_if_equal(as_a<gcall *>(call), decl_of(op.callee),
                                           profile_probability::likely(), &unit->statements[op.statement]));
        unit->originals.put(statement_of(op.statement), original);
    }
    finish_edits();
}

void inline_calls(const ir_body &body, const index_list &ops)
{
    // GCC asserts that it copies no body whose own inlining is over. That only orders its passes.
    std::vector<function *> finished;
    EACH (index, ops) {
        function_scope scope(body.ops.at[*index].callee);
        cgraph_edge::rebuild_edges();
        if (cfun->after_inlining)
            finished.push_back(cfun);
        cfun->after_inlining = false;
    }
    function_scope scope(body.function);
    cgraph_node *caller = node_of(body.function);
    cgraph_edge::rebuild_edges();
    EACH (index, ops) {
        cgraph_edge *call = caller->get_edge(statement_of(body.ops.at[*index].statement));
        cgraph_node *copy = call->callee->create_clone(call->callee->decl, call->count, false, vNULL, true,
                                                       caller, nullptr, nullptr);
        call->redirect_callee(copy);
        call->inline_failed = CIF_OK;
    }
    caller->clear_stmts_in_references();
    hash_set<gimple *> own;
    for (gimple *statement : all_statements())
        own.add(statement);
    optimize_inline_calls(caller->decl);
    for (gimple *statement : all_statements())
        if (!own.contains(statement))
            silence_copy(statement);
    for (function *callee : finished)
        callee->after_inlining = true;
    execute_fixup_cfg();
    finish_edits();
}
