// "If this one is better, free the last and allocate anew" is, in scalars, a conditional update. But the
// pointer that may be NULL adds a second test, and GCC then threads the branches instead of removing them. So
// where nothing else is left under such tests, and they may go either way, they become selects.
#include "builder.h"

namespace
{

// Beyond these, doing all the work on every path costs more than the 15 or so cycles of a mispredicted
// branch. Estimated from that figure.
const size_t most_bbs = 8;
const int most_operations = 12;
// Of the runs of a diamond, those that allocate, and those that do not, must each be one in this many. A
// guess at where the processor stops predicting well.
const int rarest_share = 8;

bool is_defined(tree operand)
{
    return TREE_CODE(operand) != SSA_NAME ||
           !(SSA_NAME_OCCURS_IN_ABNORMAL_PHI(operand) || ssa_undefined_value_p(operand));
}

bool fits_register(tree operand)
{
    tree type = TREE_TYPE(operand);
    return (INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) && TYPE_PRECISION(type) <= BITS_PER_WORD &&
           is_gimple_val(operand) && is_defined(operand);
}

// Cheap, and defined for all operands.
bool can_always_run(gimple *statement)
{
    if (!is_gimple_assign(statement) || !fits_register(gimple_assign_lhs(statement)))
        return false;
    for (unsigned i = 1; i < gimple_num_ops(statement); i++)
        if (!fits_register(gimple_op(statement, i)))
            return false;
    tree_code code = gimple_assign_rhs_code(statement);
    switch (code) {
    CASE_CONVERT:
    case SSA_NAME:
    case INTEGER_CST:
    case BIT_AND_EXPR:
    case BIT_IOR_EXPR:
    case BIT_XOR_EXPR:
    case BIT_NOT_EXPR:
    case MIN_EXPR:
    case MAX_EXPR:
        return true;
    case PLUS_EXPR:
    case MINUS_EXPR:
        return TYPE_OVERFLOW_WRAPS(TREE_TYPE(gimple_assign_lhs(statement)));
    default:
        return TREE_CODE_CLASS(code) == tcc_comparison;
    }
}

// The bbs between a join and its dominator, if control can go nowhere else and nothing repeats.
class diamond
{
  public:
    explicit diamond(basic_block join) : head(get_immediate_dominator(CDI_DOMINATORS, join)), join(join) {}

    bool can_be_flattened()
    {
        order = {head};
        for (size_t next = 0; next < order.size(); next++)
            if (order.size() > most_bbs || !follow(order[next]))
                return false;
        return order.size() > 2 && order.back() == join && open_edges == 0 && operations <= most_operations;
    }

    bool is_balanced(edge allocating) const
    {
        return allocating->count().apply_scale(rarest_share, 1) >= head->count &&
               allocating->count().apply_scale(rarest_share, rarest_share - 1) <= head->count;
    }

    // One diamond may begin where another ends, but none may lie within another.
    bool reserve(hash_set<basic_block> &reserved) const
    {
        return std::none_of(order.begin(), order.end() - 1, [&](basic_block bb) { return reserved.add(bb); });
    }

    void flatten()
    {
        builder code(last_statement(head));
        for (basic_block bb : order) {
            if (bb != head)
                select_merges(code, bb);
            if (bb != head && bb != join)
                hoist(bb);
        }
        gimple_stmt_iterator test = gsi_last_bb(head);
        gsi_remove(&test, true);
        for (basic_block bb : order)
            if (bb != head && bb != join)
                delete_basic_block(bb);
        if (EDGE_COUNT(head->succs))
            remove_edge(single_succ_edge(head));
        make_single_succ_edge(head, join, EDGE_FALLTHRU);
    }

  private:
    basic_block head, join;
    std::vector<basic_block> order; // Each after all that lead to it.
    std::map<basic_block, unsigned> arrivals;
    int open_edges = 0; // Followed, but to a bb that is not in the order.
    int operations = 0;

    bool follow(basic_block bb)
    {
        if (bb != head && !has_simple_merges(bb))
            return false;
        if (bb == join)
            return true;
        gcond *test = safe_dyn_cast<gcond *>(last_statement(bb));
        if (test ? !fits_register(gimple_cond_lhs(test)) || !fits_register(gimple_cond_rhs(test))
                 : bb == head || !single_succ_p(bb))
            return false;
        operations += test != nullptr;
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(bb); bb != head && !gsi_end_p(at);
             gsi_next_nondebug(&at))
            if (gsi_stmt(at) != test) {
                if (!can_always_run(gsi_stmt(at)))
                    return false;
                operations += !gimple_assign_single_p(gsi_stmt(at));
            }
        for (edge way : *bb->succs) {
            if ((way->flags & EDGE_COMPLEX) || way->dest == head ||
                way->dest->loop_father != head->loop_father)
                return false;
            open_edges++;
            if (++arrivals[way->dest] == EDGE_COUNT(way->dest->preds)) {
                open_edges -= int(EDGE_COUNT(way->dest->preds));
                order.push_back(way->dest);
            }
        }
        return true;
    }

    bool has_simple_merges(basic_block bb)
    {
        for (gphi_iterator at = gsi_start_nonvirtual_phis(bb); !gsi_end_p(at); gsi_next_nonvirtual_phi(&at)) {
            if (!fits_register(gimple_phi_result(at.phi())))
                return false;
            for (unsigned i = 0; i < gimple_phi_num_args(at.phi()); i++)
                if (!fits_register(gimple_phi_arg_def(at.phi(), i)))
                    return false;
            operations++;
        }
        return true;
    }

    // Starts from the commonest value, and takes one select for each other.
    void select_merges(builder &code, basic_block bb)
    {
        // Nothing here writes memory.
        if (gphi *memory = get_virtual_phi(bb)) {
            gphi_iterator at = gsi_for_phi(memory);
            replace_uses_by(gimple_phi_result(memory), gimple_phi_arg_def(memory, 0));
            remove_phi_node(&at, true);
        }
        for (gphi_iterator at = gsi_start_phis(bb); !gsi_end_p(at);) {
            tree result = gimple_phi_result(at.phi());
            std::vector<tree> values;
            for (edge way : *bb->preds)
                values.push_back(PHI_ARG_DEF_FROM_EDGE(at.phi(), way));
            tree commonest = *std::max_element(values.begin(), values.end(), [&](tree a, tree b) {
                return std::count(values.begin(), values.end(), a) <
                       std::count(values.begin(), values.end(), b);
            });
            tree value = commonest;
            for (edge way : *bb->preds)
                if (values[way->dest_idx] != commonest) {
                    tree chosen = make_ssa_name(TREE_TYPE(result));
                    code.emit(gimple_build_assign(chosen, COND_EXPR, leads_to(code, head, way),
                                                  unshare_expr(values[way->dest_idx]), unshare_expr(value)));
                    value = chosen;
                }
            remove_phi_node(&at, false);
            reset_flow_sensitive_info(result);
            code.assign(result, value);
        }
    }

    // Debug statements stay, and go with the bb.
    void hoist(basic_block bb) const
    {
        gimple_stmt_iterator target = gsi_last_bb(head);
        for (gimple_stmt_iterator at = gsi_start_bb(bb); !gsi_end_p(at);)
            if (is_gimple_assign(gsi_stmt(at))) {
                reset_flow_sensitive_info(gimple_assign_lhs(gsi_stmt(at)));
                gsi_move_before(&at, &target);
            } else {
                forget_debug_value(gsi_stmt(at));
                gsi_next(&at);
            }
    }

    // A variable that was set on one path only is not known after the join.
    void forget_debug_value(gimple *statement) const
    {
        if (!gimple_debug_bind_p(statement) || !VAR_P(gimple_debug_bind_get_var(statement)))
            return;
        gimple_stmt_iterator target = gsi_last_bb(head);
        gsi_insert_before(&target,
                          gimple_build_debug_bind(gimple_debug_bind_get_var(statement), NULL_TREE, statement),
                          GSI_SAME_STMT);
    }

    // Whether control goes on from BB to take GOAL. It uses only the tests that come before GOAL.
    tree leads_to(builder &code, basic_block bb, edge goal) const
    {
        auto by = [&](edge way) {
            return way == goal         ? boolean_true_node
                   : way->dest == join ? boolean_false_node
                                       : leads_to(code, way->dest, goal);
        };
        if (single_succ_p(bb))
            return by(single_succ_edge(bb));
        edge if_true = nullptr;
        edge if_false = nullptr;
        extract_true_false_edges_from_block(bb, &if_true, &if_false);
        tree yes = by(if_true);
        tree no = by(if_false);
        if (yes == no)
            return yes;
        gcond *test = as_a<gcond *>(last_statement(bb));
        auto with = [&](tree_code joiner, bool outcome, tree other) {
            tree_code comparison =
                outcome ? gimple_cond_code(test) : invert_tree_comparison(gimple_cond_code(test), false);
            return code.binary(
                joiner, boolean_type_node,
                code.binary(comparison, boolean_type_node, gimple_cond_lhs(test), gimple_cond_rhs(test)),
                other);
        };
        if (integer_onep(yes) || integer_onep(no))
            return integer_onep(yes) ? with(BIT_IOR_EXPR, true, no) : with(BIT_IOR_EXPR, false, yes);
        yes = with(BIT_AND_EXPR, true, yes);
        return code.binary(BIT_IOR_EXPR, boolean_type_node, yes, with(BIT_AND_EXPR, false, no));
    }
};

// The way by which a pointer becomes a new block of scalars, if there is one.
edge allocating_edge(basic_block bb)
{
    for (gphi_iterator at = gsi_start_phis(bb); !gsi_end_p(at); gsi_next(&at))
        for (edge way : *bb->preds) {
            tree value = PHI_ARG_DEF_FROM_EDGE(at.phi(), way);
            if (POINTER_TYPE_P(TREE_TYPE(value)) && TREE_CODE(value) == INTEGER_CST &&
                wi::to_wide(value) == made_up_address)
                return way;
        }
    return nullptr;
}

} // namespace

bool make_selects()
{
    std::vector<diamond> diamonds;
    hash_set<basic_block> reserved;
    calculate_dominance_info(CDI_DOMINATORS);
    basic_block bb = nullptr;
    FOR_EACH_BB_FN (bb, cfun)
        if (edge allocating = allocating_edge(bb)) {
            diamond found(bb);
            if (optimize_bb_for_speed_p(bb) && found.can_be_flattened() && found.is_balanced(allocating) &&
                found.reserve(reserved))
                diamonds.push_back(found);
        }
    free_dominance_info(CDI_DOMINATORS);
    for (diamond &each : diamonds)
        each.flatten();
    return !diamonds.empty();
}
