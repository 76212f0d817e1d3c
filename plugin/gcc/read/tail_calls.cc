// Finds the calls that GCC is likely to make tail calls. It has still to fold the branches on constants, and
// to drop what only those need. A call that this misses keeps its tail call too, but its frame tries the
// stack in vain.
#include "body_reader.h"

namespace
{

tree origin_of(tree pointer)
{
    pointer = without_copies(pointer);
    gimple *definition = TREE_CODE(pointer) == SSA_NAME ? SSA_NAME_DEF_STMT(pointer) : nullptr;
    return definition && gimple_assign_single_p(definition) ? gimple_assign_rhs1(definition) : pointer;
}

// Whether GCC may know the bytes at REFERENCE, or find them dead, whatever CALL does.
bool is_out_of_reach(tree reference, gcall *call)
{
    tree base = get_base_address(reference);
    if (base && TREE_CODE(base) == MEM_REF && TREE_CODE(origin_of(TREE_OPERAND(base, 0))) == ADDR_EXPR)
        base = get_base_address(TREE_OPERAND(origin_of(TREE_OPERAND(base, 0)), 0));
    if (!base || !DECL_P(base))
        return false;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        if (TREE_CODE(argument) == ADDR_EXPR && get_base_address(TREE_OPERAND(argument, 0)) == base)
            return TREE_READONLY(base);
    }
    return TREE_READONLY(base) || auto_var_in_fn_p(base, cfun->decl);
}

bool has_idle_access(gimple *statement, gcall *call)
{
    return gimple_assign_single_p(statement) &&
           is_out_of_reach(gimple_store_p(statement) ? gimple_assign_lhs(statement)
                                                     : gimple_assign_rhs1(statement),
                           call);
}

bool is_set(tree value, bool through_merge)
{
    if (!value || TREE_CODE(value) != SSA_NAME)
        return value && CONSTANT_CLASS_P(value);
    gphi *merge = dyn_cast<gphi *>(SSA_NAME_DEF_STMT(value));
    if (!merge)
        return !SSA_NAME_IS_DEFAULT_DEF(value) || TREE_CODE(SSA_NAME_VAR(value)) == PARM_DECL;
    for (unsigned i = 0; through_merge && i < gimple_phi_num_args(merge); i++)
        if (!is_set(gimple_phi_arg_def(merge, i), false))
            return false;
    return through_merge;
}

bool is_never_taken(edge way)
{
    return way->dest->index != EXIT_BLOCK && !EDGE_COUNT(way->dest->succs) &&
           gimple_seq_unreachable_p(bb_seq(way->dest));
}

// Walks from a call towards the returns. A value is late if it is not known before the call returns.
class tail_walk
{
  public:
    tail_walk(gcall *call, budget *work) : call(call), work(work)
    {
        if (gimple_call_lhs(call))
            late.add(gimple_call_lhs(call));
        answers.put(gimple_bb(call), false);
    }

    // Whether all from AT to a return may vanish. Also true past a limit, which is the cautious answer.
    bool may_vanish_from(gimple_stmt_iterator at, int depth)
    {
        const int deepest = 1000; // A guess; it only keeps the compiler's own stack small.
        bool stays_branching = false;
        for (; !gsi_end_p(at); gsi_next_nondebug(&at)) {
            gimple *statement = gsi_stmt(at);
            if (!budget_spend(work, 1))
                return true;
            if (is_a<greturn *>(statement))
                return may_be_returned(gimple_return_retval(as_a<greturn *>(statement)));
            if (!may_vanish(statement))
                return false;
            stays_branching = follow_values(statement) && is_ctrl_stmt(statement);
        }
        if (depth > deepest || !budget_spend(work, 1))
            return true;
        // A branch on a late value goes only if each arm does. Any other may fold to one arm.
        for (unsigned i = 0; i < EDGE_COUNT(gsi_bb(at)->succs); i++)
            if (!is_never_taken(EDGE_SUCC(gsi_bb(at), i)) &&
                may_vanish_along(EDGE_SUCC(gsi_bb(at), i), depth) != stays_branching)
                return !stays_branching;
        return stays_branching;
    }

  private:
    gcall *call;
    budget *work;
    hash_set<tree> late;
    hash_set<tree> changed; // The late values that are surely not the result: loads, and tests of it.
    hash_map<basic_block, bool> answers;

    // A branch that may repeat the call stays.
    bool may_vanish(gimple *statement) const
    {
        if (is_ctrl_stmt(statement))
            return !loop_outer(gimple_bb(call)->loop_father);
        return gimple_clobber_p(statement) || (!gimple_has_side_effects(statement) &&
                                               (!gimple_vdef(statement) || has_idle_access(statement, call)));
    }

    // As in `return f() == 1`. GCC could drop the test only if it knew what f returns.
    bool tests_result(gimple *statement) const
    {
        tree result = gimple_call_lhs(call);
        tree callee = gimple_call_fndecl(call);
        return result && callee && !find_called(callee) && TREE_CODE(TREE_TYPE(result)) != BOOLEAN_TYPE &&
               is_gimple_assign(statement) && gimple_assign_rhs1(statement) == result &&
               (gimple_assign_rhs_code(statement) == EQ_EXPR || gimple_assign_rhs_code(statement) == NE_EXPR);
    }

    // True if the outcome of STATEMENT is late. That of `late && constant` is not.
    bool follow_values(gimple *statement)
    {
        tree operand = NULL_TREE;
        ssa_op_iter operands;
        tree_code code = is_gimple_assign(statement) ? gimple_assign_rhs_code(statement) : ERROR_MARK;
        bool is_changed =
            (gimple_vuse(statement) && !has_idle_access(statement, call)) || tests_result(statement);
        bool is_late = is_changed;
        bool may_fold = false;
        FOR_EACH_SSA_TREE_OPERAND (operand, statement, operands, SSA_OP_USE) {
            is_late |= late.contains(operand);
            is_changed |= changed.contains(operand);
            may_fold |= !late.contains(operand) && (code == BIT_AND_EXPR || code == BIT_IOR_EXPR);
        }
        if (is_late && !may_fold && gimple_get_lhs(statement)) {
            late.add(gimple_get_lhs(statement));
            if (is_changed)
                changed.add(gimple_get_lhs(statement));
        }
        return is_late;
    }

    // A callee without a result cannot supply the one that its caller owes.
    bool may_be_returned(tree value)
    {
        bool is_void = gimple_call_fntype(call) && VOID_TYPE_P(TREE_TYPE(gimple_call_fntype(call)));
        return !(value && changed.contains(value)) && !(is_void && is_set(value, true));
    }

    // Whether WAY ends in a return of a changed value.
    bool returns_changed(edge way)
    {
        gimple *last = gsi_stmt(gsi_last_nondebug_bb(way->dest));
        tree value = last && is_a<greturn *>(last) ? gimple_return_retval(as_a<greturn *>(last)) : NULL_TREE;
        gphi *merge =
            value && TREE_CODE(value) == SSA_NAME ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(value)) : nullptr;
        return merge && gimple_bb(merge) == way->dest && changed.contains(PHI_ARG_DEF_FROM_EDGE(merge, way));
    }

    bool may_vanish_along(edge way, int depth)
    {
        if (way->dest->index == EXIT_BLOCK)
            return true;
        if (returns_changed(way))
            return false;
        gimple_stmt_iterator first = gsi_start_nondebug_after_labels_bb(way->dest);
        if (!answers.get(way->dest)) {
            answers.put(way->dest, false);
            bool answer = may_vanish_from(first, depth + 1);
            answers.put(way->dest, answer);
        }
        return *answers.get(way->dest);
    }
};

} // namespace

bool is_last_act(gcall *call, budget *work)
{
    if (!flag_optimize_sibling_calls || stmt_ends_bb_p(call))
        return false;
    gimple_stmt_iterator next = gsi_for_stmt(call);
    gsi_next_nondebug(&next);
    return tail_walk(call, work).may_vanish_from(next, 0);
}

// GCC's clones and parts of a function may lack some of its parameters.
bool has_callers_type(gcall *call)
{
    tree type = gimple_call_fndecl(call) ? TREE_TYPE(gimple_call_fndecl(call)) : gimple_call_fntype(call);
    return type && (types_compatible_p(type, TREE_TYPE(cfun->decl)) ||
                    types_compatible_p(type, TREE_TYPE(DECL_ORIGIN(cfun->decl))));
}
