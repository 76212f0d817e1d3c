// Reads a body, statement by statement, but for its calls.
#include "body_reader.h"

namespace
{

// Takes GCC's weak guesses, such as that two numbers differ, for even chances. Multiplied along a path, they
// would make common paths look rare.
float chance_of(edge way)
{
    const float weak = HINTED_CHANCE;
    float even = 1.0F / float(EDGE_COUNT(way->src->succs));
    if (!way->probability.initialized_p())
        return even;
    float chance = float(way->probability.to_reg_br_prob_base()) / REG_BR_PROB_BASE;
    bool is_weak_guess = EDGE_COUNT(way->src->succs) == 2 && profile_status_for_fn(cfun) != PROFILE_READ &&
                         chance > weak && chance < 1 - weak;
    return is_weak_guess ? even : chance;
}

bool has_abnormal_edges()
{
    basic_block bb = nullptr;
    FOR_EACH_BB_FN (bb, cfun)
        if (bb_has_abnormal_pred(bb))
            return true;
    return false;
}

} // namespace

body_reader::body_reader(unit_reader &reader, ir_body *body)
    : reader(reader), body(body), work(budget_for(num_ssa_names + n_basic_blocks_for_fn(cfun))),
      numbers(reader.globals)
{
}

void body_reader::compare(tree_code code, tree left, tree right, bool only_branches)
{
    if (!is_pointer(left)) {
        // Addresses that are compared as numbers keep their blocks apart until then.
        if (own_pointer(left) && own_pointer(right))
            compare(code, own_pointer(left), own_pointer(right), false);
        return;
    }
    ir_value a = value_of(left);
    ir_value b = value_of(right);
    ir_op *op = add(IR_COMPARE);
    op->a = a;
    op->b = b;
    op->shape = code == EQ_EXPR || code == NE_EXPR ? SHAPE_BYTES : SHAPE_INTEGER;
    op->flags = flag_if(only_branches, OP_ONLY_BRANCHES);
}

void body_reader::read_condition(gcond *statement)
{
    edge if_true = nullptr;
    edge if_false = nullptr;
    compare(gimple_cond_code(statement), gimple_cond_lhs(statement), gimple_cond_rhs(statement), true);
    extract_true_false_edges_from_block(gimple_bb(statement), &if_true, &if_false);
    for (null_outcome outcome : null_outcomes(statement)) {
        ir_value pointer = value_of(outcome.pointer);
        add(IR_BRANCH)->a = pointer;
        LAST(body->ops).neighbour = (outcome.holds ? if_true : if_false)->dest->index;
    }
}

// A number that is made a pointer may be any address that other code has, unless it surely is this
// function's.
void body_reader::read_cast(tree result, tree source)
{
    ir_value from = value_of(source);
    if (is_pointer(result)) {
        copy(value_of_name(result), from)->flags = OP_JOINS;
        if (!own_pointer(source) && !integer_zerop(source))
            copy(value_of_name(result), IR_UNKNOWN)->cause = CAUSE_INTEGER;
    } else if (keeps_address_hidden(result)) {
        ir_op *op = add(IR_INSPECT);
        op->a = from;
        op->result = numbers.value_of(result);
    } else {
        escape(source, CAUSE_INTEGER);
        if (ir_value number = numbers.value_of(result))
            copy(number, IR_UNKNOWN)->cause = CAUSE_INTEGER;
    }
}

void body_reader::read_operation(gassign *statement)
{
    tree result = gimple_assign_lhs(statement);
    tree first = gimple_assign_rhs1(statement);
    tree second = gimple_assign_rhs2(statement);
    tree_code code = gimple_assign_rhs_code(statement);
    ir_value value = value_of_name(result);
    // A distance from NULL is the address itself.
    bool is_distance = code == POINTER_DIFF_EXPR && value_of(first) != IR_NONE && value_of(second) != IR_NONE;
    if (TREE_CODE_CLASS(code) == tcc_comparison || is_distance) {
        compare(code, first, second, is_pointer(first) && !is_distance && only_branches(result));
    } else if (only_computes(statement)) {
        return;
    } else if (CONVERT_EXPR_CODE_P(code) && is_pointer(result) != is_pointer(first)) {
        read_cast(result, first);
    } else if (!is_pointer(result)) {
        escape_all(statement, CAUSE_INTEGER);
    } else if (code == POINTER_PLUS_EXPR && TREE_CODE(first) == INTEGER_CST) {
        // NULL plus an integer is that integer's address.
        copy(value, IR_UNKNOWN);
        copy(value, value_of(second), extent_any())->flags = OP_JOINS;
    } else if (code == POINTER_PLUS_EXPR) {
        ir_value base = value_of(first);
        copy(value, base == IR_NONE ? ir_value{IR_UNKNOWN} : base, step_extent(first, second));
    } else if (code == BIT_AND_EXPR && TREE_CODE(second) == INTEGER_CST) {
        ir_value base = value_of(first);
        ir_op *op = add(IR_INSPECT);
        op->a = base;
        op->result = value;
        op->offset = extent_any();
    } else if ((code == SSA_NAME || code == ADDR_EXPR || code == INTEGER_CST || CONVERT_EXPR_CODE_P(code)) &&
               is_pointer(first)) {
        copy(value, value_of(first));
    } else if (code == MIN_EXPR || code == MAX_EXPR || (code == COND_EXPR && TREE_CODE(first) == SSA_NAME)) {
        if (code != COND_EXPR)
            compare(code, first, second, false);
        ir_value one = value_of(second);
        ir_value other = value_of(code == COND_EXPR ? gimple_assign_rhs3(statement) : first);
        copy(value, one)->flags = 0;
        copy(value, other)->flags = 0;
    } else {
        escape_all(statement, CAUSE_NOT_UNDERSTOOD);
    }
}

void body_reader::read_return(greturn *statement)
{
    tree value = gimple_return_retval(statement);
    tree result = DECL_RESULT(cfun->decl);
    if (result_address != IR_NONE) {
        ir_value source = address_of(place_of(value ? value : result));
        copy_bytes(result_address, source, int_size_in_bytes(TREE_TYPE(result)), false);
    } else if (value && !is_gimple_val(value)) {
        escape_all(statement, CAUSE_NOT_UNDERSTOOD);
        add(IR_RETURN)->a = IR_UNKNOWN;
    } else if (value && (is_pointer(value) || value_of(value) != IR_NONE)) {
        ir_value returned = value_of(value);
        add(IR_RETURN)->a = returned;
        LAST(body->ops).flags = flag_if(is_number(value), OP_NUMBER);
    }
}

void body_reader::read_statement(gimple *statement)
{
    if (gimple_has_volatile_ops(statement) || gimple_clobber_p(statement))
        add(IR_EFFECT);
    switch (gimple_code(statement)) {
    case GIMPLE_ASSIGN:
        if (gimple_clobber_p(statement))
            break;
        if (TREE_CODE(gimple_assign_lhs(statement)) != SSA_NAME)
            read_store(as_a<gassign *>(statement));
        else if (gimple_assign_load_p(statement) && !is_gimple_min_invariant(gimple_assign_rhs1(statement)))
            read_load(as_a<gassign *>(statement));
        else
            read_operation(as_a<gassign *>(statement));
        break;
    case GIMPLE_CALL:
        read_call(as_a<gcall *>(statement));
        break;
    case GIMPLE_COND:
        read_condition(as_a<gcond *>(statement));
        break;
    case GIMPLE_RETURN:
        read_return(as_a<greturn *>(statement));
        break;
    case GIMPLE_ASM:
        read_assembly(as_a<gasm *>(statement));
        break;
    case GIMPLE_LABEL:
    case GIMPLE_PREDICT:
    case GIMPLE_SWITCH:
        break;
    default:
        escape_all(statement, CAUSE_NOT_UNDERSTOOD);
        add(IR_EFFECT);
        break;
    }
}

void body_reader::read_merges(basic_block bb)
{
    std::vector<ir_value> sources;
    for (gphi_iterator at = gsi_start_phis(bb); !gsi_end_p(at); gsi_next(&at)) {
        gphi *phi = at.phi();
        tree result = gimple_phi_result(phi);
        if (virtual_operand_p(result) || !is_pointer(result))
            continue;
        begin_statement(phi);
        sources.clear();
        for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
            sources.push_back(value_of(gimple_phi_arg_def(phi, i)));
        for (unsigned i = 0; i < sources.size(); i++) {
            ir_op *op = add(IR_MERGE);
            op->result = value_of_name(result);
            op->a = sources[i];
            op->neighbour = gimple_phi_arg_edge(phi, i)->src->index;
        }
    }
}

void body_reader::read_bb(basic_block bb)
{
    here.bb = bb->index;
    uint32_t first_op = body->ops.count;
    if (bb->index == ENTRY_BLOCK) {
        numbers.each_shared([&](ir_value value, bool is_computed, bool is_joined) {
            copy(value, value, is_computed ? extent_any() : extent{})->flags |= flag_if(is_joined, OP_JOINS);
        });
        read_parameters();
    }
    if (bb->index >= NUM_FIXED_BLOCKS) {
        read_merges(bb);
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(bb); !gsi_end_p(at); gsi_next_nondebug(&at)) {
            begin_statement(gsi_stmt(at));
            body->traits.size++;
            read_statement(gsi_stmt(at));
        }
    }
    body->bbs.at[bb->index].first_op = first_op;
    body->bbs.at[bb->index].end_op = body->ops.count;
    edge out = nullptr;
    edge_iterator iterator;
    FOR_EACH_EDGE (out, iterator, bb->succs)
        ir_add_edge(body, bb->index, out->dest->index, chance_of(out));
}

void body_reader::read_parameters()
{
    tree result = DECL_RESULT(cfun->decl);
    passing returns = DECL_BY_REFERENCE(result) ? PASS_UNNAMED : passing_of(TREE_TYPE(result));
    body->traits.signature = ir_signature_add(0, returns);
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter)) {
        passing passed = passing_of(TREE_TYPE(parameter));
        tree name = is_gimple_reg(parameter) ? ssa_default_def(cfun, parameter) : NULL_TREE;
        ir_value value = passed < PASS_POINTER && is_gimple_reg(parameter)
                             ? (name ? numbers.value_of(name) : ir_value{IR_NONE})
                         : name ? value_of_name(name)
                                : ir_new_value(body);
        body->traits.signature = ir_signature_add(body->traits.signature, passed);
        PUSH(body->parameters, value);
        if (is_gimple_reg(parameter))
            continue;
        // A parameter in memory is a local variable that starts as its argument.
        place at = {IR_NONE, {}, int_size_in_bytes(TREE_TYPE(parameter)), nullptr, true, false, 0};
        at.base = address_of_base(parameter, at);
        if (passed == PASS_AGGREGATE)
            copy_bytes(at.base, value, at.size, false);
        else
            access(IR_STORE, at, TREE_TYPE(parameter))->b = value;
    }
    if (returns == PASS_AGGREGATE) {
        result_address = ir_new_value(body);
        PUSH(body->parameters, result_address);
    }
    if (stdarg_p(TREE_TYPE(cfun->decl))) {
        body->traits.signature = ir_signature_add(body->traits.signature, PASS_UNNAMED);
        unnamed_arguments = ir_new_value(body);
        PUSH(body->parameters, unnamed_arguments);
        // The Windows convention's va_list is a plain pointer, which the program may copy and follow as it
        // likes.
        if (lookup_attribute("ms_abi", TYPE_ATTRIBUTES(TREE_TYPE(cfun->decl)))) {
            add(IR_ESCAPE)->a = unnamed_arguments;
            LAST(body->ops).cause = CAUSE_NOT_UNDERSTOOD;
            unnamed_arguments = IR_UNKNOWN;
        }
    }
}

void body_reader::read_traits()
{
    ir_traits &traits = body->traits;
    // A later reading would count unheap's own scalars as the user's.
    if (unit->after_inlining && !reader.limits.count(body->function))
        reader.limits[body->function] = find_frame_limits();
    traits.variable_bytes = reader.limits[body->function].variable_bytes;
    traits.frame_room = reader.limits[body->function].room;
    traits.largest_alloca = reader.limits[body->function].largest_alloca;
    bool has_fixed_edges = has_abnormal_edges();
    if (cfun->calls_setjmp || cfun->has_nonlocal_label)
        traits.obstacle = CAUSE_JUMPS;
    else if (lookup_attribute("omp declare simd", DECL_ATTRIBUTES(cfun->decl)))
        traits.obstacle = CAUSE_SIMD;
    bool is_clonable = !inspects_frame && !has_fixed_edges && !cfun->static_chain_decl &&
                       tree_versionable_function_p(cfun->decl) && has_free_chain_register(cfun->decl);
    traits.flags = flag_if(is_clonable, TRAIT_CLONABLE) | flag_if(is_inlinable(), TRAIT_INLINABLE) |
                   flag_if(only_frees(), TRAIT_ONLY_FREES) | flag_if(is_getter(), TRAIT_GETTER) |
                   flag_if(has_fixed_edges, TRAIT_FIXED_EDGES) |
                   flag_if(reader.limits[body->function].lends_variable, TRAIT_LENDS_VARIABLE);
}

void body_reader::run()
{
    body->value_count = unit->functions[body->function].name_count = num_ssa_names + IR_FIRST_VALUE;
    body->first_statement = unit->statements.size();
    body->first_scope = unit->scopes.size();
    while (body->bbs.count < unsigned(last_basic_block_for_fn(cfun)))
        PUSH(body->bbs, ir_bb{});
    std::vector<int> order(n_basic_blocks_for_fn(cfun));
    order.resize(pre_and_rev_post_order_compute_fn(cfun, nullptr, order.data(), false));
    read_bb(ENTRY_BLOCK_PTR_FOR_FN(cfun));
    for (int index : order)
        read_bb(BASIC_BLOCK_FOR_FN(cfun, index));
    read_traits();
}

ir_body unit_reader::read_body(function_id function)
{
    function_scope scope(function);
    ir_body body = {};
    body.function = function;
    body_reader(*this, &body).run();
    return body;
}
