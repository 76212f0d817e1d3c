// Finds what a program does when an allocation returns NULL. Only a test that follows at once counts.
#include "program.h"

namespace
{

const int most_blocks = 16;
enum class truth { unknown, no, yes };

truth negated(truth value)
{
    return value == truth::unknown ? value : value == truth::no ? truth::yes : truth::no;
}

bool is_hint(gimple *statement)
{
    return gimple_call_builtin_p(statement, BUILT_IN_EXPECT) ||
           gimple_call_builtin_p(statement, BUILT_IN_EXPECT_WITH_PROBABILITY) ||
           gimple_call_internal_p(statement, IFN_BUILTIN_EXPECT);
}

// The truth value that was widened for __builtin_expect.
tree without_hints(tree value)
{
    while (TREE_CODE(value = without_copies(value)) == SSA_NAME) {
        gimple *definition = SSA_NAME_DEF_STMT(value);
        if (is_hint(definition))
            value = gimple_call_arg(definition, 0);
        else if (gimple_assign_cast_p(definition) &&
                 INTEGRAL_TYPE_P(TREE_TYPE(gimple_assign_rhs1(definition))) &&
                 TYPE_PRECISION(TREE_TYPE(gimple_assign_rhs1(definition))) <=
                     TYPE_PRECISION(TREE_TYPE(value)))
            value = gimple_assign_rhs1(definition);
        else
            break;
    }
    return value;
}

// Whether CODE of LEFT and RIGHT gives non-zero, when BLOCK is NULL.
truth evaluate(tree_code code, tree left, tree right, tree block, int depth)
{
    auto nonzero = [&](tree value) {
        if (without_copies(value) == block)
            return truth::no;
        value = without_hints(value);
        gassign *definition =
            TREE_CODE(value) == SSA_NAME ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value)) : nullptr;
        if (!definition || !depth || TREE_CODE(TREE_TYPE(value)) != BOOLEAN_TYPE)
            return truth::unknown;
        return evaluate(gimple_assign_rhs_code(definition), gimple_assign_rhs1(definition),
                        gimple_assign_rhs2(definition), block, depth - 1);
    };
    if ((code == NE_EXPR || code == EQ_EXPR) && integer_zerop(right))
        return code == NE_EXPR ? nonzero(left) : negated(nonzero(left));
    truth decisive = code == BIT_IOR_EXPR ? truth::yes : truth::no;
    if ((code == BIT_IOR_EXPR || code == BIT_AND_EXPR) &&
        (nonzero(left) == decisive || nonzero(right) == decisive))
        return decisive;
    return truth::unknown;
}

bool is_through_pointer(tree reference)
{
    tree base = reference ? get_base_address(reference) : NULL_TREE;
    return base && TREE_CODE(base) == MEM_REF && TREE_CODE(TREE_OPERAND(base, 0)) == SSA_NAME;
}

bool may_jump(gimple *statement)
{
    if (!is_gimple_call(statement) || gimple_call_internal_p(statement))
        return gimple_code(statement) == GIMPLE_ASM;
    tree decl = gimple_call_fndecl(statement);
    const ir_function *callee = decl ? function_with_body(decl) : nullptr;
    return callee ? callee->may_jump : !decl || !cannot_call_program(decl);
}

// BLOCKS receives those that may run from START on.
ir_failure classify(basic_block start, std::vector<basic_block> &blocks, budget *work)
{
    blocks = {start};
    ir_failure kind = FAILURE_ENDS_PROCESS;
    for (size_t next = 0; next < blocks.size(); next++) {
        basic_block block = blocks[next];
        gimple *last = block->index == EXIT_BLOCK ? nullptr : last_statement(block);
        bool ends = last && is_gimple_call(last) && gimple_call_noreturn_p(last) &&
                    !gimple_call_builtin_p(last, BUILT_IN_UNREACHABLE);
        if (next >= most_blocks || block->index == EXIT_BLOCK || (!EDGE_COUNT(block->succs) && !ends))
            return FAILURE_HANDLED;
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
            if (!budget_spend(work, 1))
                return FAILURE_HANDLED;
            else if (may_jump(gsi_stmt(at)))
                kind = FAILURE_NEVER_RETURNS;
        edge out = nullptr;
        edge_iterator iterator;
        // A block met twice counts twice, so a loop, which might retry, runs into the limit.
        FOR_EACH_EDGE (out, iterator, block->succs)
            blocks.push_back(out->dest);
    }
    return kind;
}

bool dereferences(gimple *statement, tree block)
{
    tree decl = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    if (decl && library_row(decl) && infer_nonnull_range_by_attribute(statement, block))
        return true;
    tree target =
        gimple_store_p(statement) && !gimple_clobber_p(statement) ? gimple_get_lhs(statement) : NULL_TREE;
    return is_through_pointer(target) && without_copies(TREE_OPERAND(get_base_address(target), 0)) == block;
}

// The way on from a block, when the other ways only fail.
edge only_way_on(basic_block block, budget *work)
{
    edge way = nullptr;
    edge out = nullptr;
    edge_iterator iterator;
    std::vector<basic_block> failing;
    if (EDGE_COUNT(block->succs) > 2)
        return nullptr;
    FOR_EACH_EDGE (out, iterator, block->succs)
        if (single_succ_p(block) || classify(out->dest, failing, work) == FAILURE_HANDLED) {
            if (way)
                return nullptr;
            way = out;
        }
    return way && way->dest->index != EXIT_BLOCK && single_pred_p(way->dest) ? way : nullptr;
}

// Adds what STATEMENT computes from DERIVED values to them. False if it may tell the program that the block
// is NULL in a way that is not followed: by a call, a store, or a branch.
bool only_derives(gimple *statement, hash_set<tree> &derived)
{
    tree operand = NULL_TREE;
    ssa_op_iter operands;
    bool uses = false;
    FOR_EACH_SSA_TREE_OPERAND (operand, statement, operands, SSA_OP_USE)
        uses |= derived.contains(operand);
    if (!uses)
        return true;
    tree result = gimple_get_lhs(statement);
    if (is_gimple_assign(statement) && gimple_store_p(statement))
        return !gimple_assign_load_p(statement) && !derived.contains(gimple_assign_rhs1(statement));
    if (!is_gimple_assign(statement) && !is_hint(statement) && !is_object_size(statement))
        return false;
    if (result)
        derived.add(result);
    return true;
}

// Whether HANDLER reads something that was computed from BLOCK before the test, such as "is it NULL?".
// After a failed move that would be stale.
bool reads_derived(const std::vector<basic_block> &handler, hash_set<tree> &derived, tree block)
{
    for (tree value : derived) {
        imm_use_iterator iterator;
        use_operand_p use = nullptr;
        if (without_copies(value) != block)
            FOR_EACH_IMM_USE_FAST (use, iterator, value)
                if (!is_gimple_debug(USE_STMT(use)) &&
                    std::count(handler.begin(), handler.end(), gimple_bb(USE_STMT(use))))
                    return true;
    }
    return false;
}

} // namespace

failure_path failure_of(gcall *call, budget *work)
{
    const int most_statements = 64;
    const int deepest_condition = 4;
    tree result = gimple_call_lhs(call);
    hash_set<tree> derived;
    derived.add(result);
    gimple_stmt_iterator at = gsi_for_stmt(call);
    for (int seen = 0; seen < most_statements; seen++) {
        basic_block block = gsi_bb(at);
        if (gsi_end_p(at)) {
            edge way = only_way_on(block, work);
            if (!way)
                break;
            at = gsi_start_nondebug_bb(way->dest);
            continue;
        }
        gimple *statement = gsi_stmt(at);
        if (dereferences(statement, result))
            return {FAILURE_ENDS_PROCESS, nullptr, {}};
        gcond *test = dyn_cast<gcond *>(statement);
        truth outcome = test ? evaluate(gimple_cond_code(test), gimple_cond_lhs(test), gimple_cond_rhs(test),
                                        result, deepest_condition)
                             : truth::unknown;
        if (outcome != truth::unknown) {
            edge fails = nullptr;
            edge succeeds = nullptr;
            extract_true_false_edges_from_block(block, &fails, &succeeds);
            if (outcome == truth::no)
                std::swap(fails, succeeds);
            failure_path found = {FAILURE_HANDLED, fails, {}};
            found.kind = classify(fails->dest, found.handler, work);
            return reads_derived(found.handler, derived, result) ? failure_path{} : found;
        }
        if (!only_derives(statement, derived))
            break;
        gsi_next_nondebug(&at);
    }
    return {};
}
