// Sees through the hints, casts and logical operations between a pointer's NULL test and the branch on it.
#include "body_reader.h"

namespace
{

// `if (unlikely(!a || !b || !c))` takes three.
const int deepest_condition = 4;

using outcome_list = std::vector<null_outcome>;

bool is_hint(gimple *statement)
{
    return gimple_call_builtin_p(statement, BUILT_IN_EXPECT) ||
           gimple_call_builtin_p(statement, BUILT_IN_EXPECT_WITH_PROBABILITY) ||
           gimple_call_internal_p(statement, IFN_BUILTIN_EXPECT);
}

bool widens_integer(gimple *statement)
{
    tree source = gimple_assign_cast_p(statement) ? gimple_assign_rhs1(statement) : NULL_TREE;
    return source && INTEGRAL_TYPE_P(TREE_TYPE(source)) &&
           TYPE_PRECISION(TREE_TYPE(source)) <= TYPE_PRECISION(TREE_TYPE(gimple_assign_lhs(statement)));
}

// The truth value that was widened for __builtin_expect.
tree without_hints(tree value)
{
    while (TREE_CODE(value = without_copies(value)) == SSA_NAME) {
        gimple *definition = SSA_NAME_DEF_STMT(value);
        if (!is_hint(definition) && !widens_integer(definition))
            break;
        value = is_hint(definition) ? gimple_call_arg(definition, 0) : gimple_assign_rhs1(definition);
    }
    return value;
}

outcome_list evaluate(tree_code code, tree left, tree right, int depth);

// Of the test VALUE != 0.
outcome_list evaluate_nonzero(tree value, int depth)
{
    if (TREE_CODE(value) == SSA_NAME && is_pointer(value))
        return {{value, false}};
    value = without_hints(value);
    gassign *definition =
        TREE_CODE(value) == SSA_NAME ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value)) : nullptr;
    if (!definition || !depth || TREE_CODE(TREE_TYPE(value)) != BOOLEAN_TYPE)
        return {};
    return evaluate(gimple_assign_rhs_code(definition), gimple_assign_rhs1(definition),
                    gimple_assign_rhs2(definition), depth - 1);
}

outcome_list evaluate(tree_code code, tree left, tree right, int depth)
{
    outcome_list outcomes;
    if ((code == NE_EXPR || code == EQ_EXPR) && integer_zerop(right))
        for (null_outcome inner : evaluate_nonzero(left, depth))
            outcomes.push_back({inner.pointer, inner.holds == (code == NE_EXPR)});
    if (code == BIT_IOR_EXPR || code == BIT_AND_EXPR)
        for (tree side : {left, right})
            for (null_outcome inner : evaluate_nonzero(side, depth))
                if (inner.holds == (code == BIT_IOR_EXPR))
                    outcomes.push_back(inner);
    return outcomes;
}

} // namespace

outcome_list null_outcomes(const gcond *condition)
{
    return evaluate(gimple_cond_code(condition), gimple_cond_lhs(condition), gimple_cond_rhs(condition),
                    deepest_condition);
}

bool only_branches(tree name)
{
    // Each level of a condition may have a copy, a cast and a hint.
    for (int statements = 0; statements < 4 * deepest_condition; statements++) {
        use_operand_p use = nullptr;
        gimple *user = nullptr;
        if (!name || TREE_CODE(name) != SSA_NAME || !single_imm_use(name, &use, &user))
            return false;
        if (is_a<gcond *>(user))
            return true;
        if (!is_hint(user) && (!is_gimple_assign(user) || gimple_vuse(user)))
            return false;
        name = gimple_get_lhs(user);
    }
    return false;
}
