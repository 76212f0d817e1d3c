// Lowers everything but calls.
#include "lowering.h"
#include "numbers.h"

namespace
{

// A number that is only loaded and stored again is a copy of bytes, and carries the pointers among them.
// An int is not worth following so: like any other data, it makes a pointer that it overlaps escape.
bool only_carries(tree name)
{
    imm_use_iterator iterator;
    use_operand_p use = nullptr;
    int64_t size = int_size_in_bytes(TREE_TYPE(name));
    if (size > 1 && size < int64_t{sizeof(void *)})
        return false;
    FOR_EACH_IMM_USE_FAST (use, iterator, name) {
        gimple *user = USE_STMT(use);
        if (is_gimple_debug(user))
            continue;
        if (!gimple_assign_single_p(user) || !gimple_store_p(user) || gimple_assign_rhs1(user) != name)
            return false;
    }
    return true;
}

ir_shape shape_of(tree type)
{
    if (!is_gimple_reg_type(type))
        return SHAPE_BYTES;
    if (POINTER_TYPE_P(type))
        return SHAPE_POINTER;
    return TYPE_MODE(type) == SFmode || TYPE_MODE(type) == DFmode
               ? (SCALAR_FLOAT_TYPE_P(type) ? SHAPE_FLOAT : SHAPE_INTEGER)
               : SHAPE_INTEGER;
}

// Scalars can stand for an integer, a pointer, or any other value that fills a whole integer.
bool can_split(tree type, const reference_parts &parts)
{
    if (parts.reversed || TREE_THIS_VOLATILE(parts.base) || parts.bits <= 0)
        return false;
    if (INTEGRAL_TYPE_P(type))
        return TYPE_PRECISION(type) <= parts.bits;
    bool whole = parts.first_bit == 0 && int_size_in_bytes(type) * BITS_PER_UNIT == parts.bits;
    return whole && (!is_gimple_reg_type(type) || pow2p_hwi(parts.size));
}

// GCC's weaker guesses, such as that two numbers differ, would add up to a cache that is never hit.
float chance_of(edge way)
{
    const float weak = 0.105F;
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
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun)
        if (bb_has_abnormal_pred(block))
            return true;
    return cfun->calls_setjmp || cfun->has_nonlocal_label;
}

} // namespace

bool holds_function_pointer(tree type)
{
    if (POINTER_TYPE_P(type))
        return FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type));
    if (TREE_CODE(type) == ARRAY_TYPE)
        return holds_function_pointer(TREE_TYPE(type));
    if (!RECORD_OR_UNION_TYPE_P(type))
        return false;
    // A type may be reached in exponentially many ways.
    if (bool *known = program->function_pointer_holders.get(type))
        return *known;
    bool holds = false;
    for (tree field = TYPE_FIELDS(type); field && !holds; field = DECL_CHAIN(field))
        holds = TREE_CODE(field) == FIELD_DECL && holds_function_pointer(TREE_TYPE(field));
    program->function_pointer_holders.put(type, holds);
    return holds;
}

lowering::lowering(ir_function *function)
    : function(function), body(&function->body), work(budget_for(num_ssa_names + n_basic_blocks_for_fn(cfun)))
{
}

ir_op *lowering::add(ir_kind kind)
{
    return ir_add(body, &here, kind);
}

ir_op *lowering::copy(ir_value to, ir_value from, extent offset)
{
    ir_op *op = add(IR_COPY);
    op->result = to;
    op->a = from;
    op->offset = offset;
    op->splittable = true;
    return op;
}

ir_op *lowering::access(ir_kind kind, const place &at, tree type)
{
    ir_op *op = add(kind);
    op->a = at.base;
    op->offset = at.offset;
    op->size = at.size;
    op->name = at.global;
    op->shape = shape_of(type);
    op->in_frame = at.in_frame;
    op->splittable = at.splittable;
    op->may_set_hook =
        kind == IR_STORE && !at.in_frame && program->core.has_hooks && holds_function_pointer(type);
    return op;
}

void lowering::copy_bytes(ir_value to, ir_value from, int64_t size, bool splittable)
{
    ir_op *op = add(IR_COPY_BYTES);
    op->a = to;
    op->b = from;
    op->length = size < 0 ? extent_between(0, EXTENT_FAR, 1) : extent_exactly(size);
    op->splittable = splittable;
    op->in_frame = true;
}

void lowering::escape(tree operand, reason_kind reason)
{
    ir_value value = value_of(operand);
    if (value < IR_FIRST_VALUE)
        return;
    ir_op *op = add(IR_ESCAPE);
    op->a = value;
    op->reason = reason;
}

// Every pointer and every variable that STATEMENT mentions escapes, and what it defines is unknown.
void lowering::escape_all(gimple *statement, reason_kind reason)
{
    std::vector<tree> mentioned;
    auto collect = [](tree *node, int *, void *list) -> tree {
        if (TREE_CODE(*node) == SSA_NAME || VAR_P(*node) || TREE_CODE(*node) == PARM_DECL ||
            TREE_CODE(*node) == RESULT_DECL)
            static_cast<std::vector<tree> *>(list)->push_back(*node);
        return NULL_TREE;
    };
    for (unsigned i = 0; i < gimple_num_ops(statement); i++)
        walk_tree(gimple_op_ptr(statement, i), collect, &mentioned, nullptr);
    for (tree node : mentioned) {
        if (TREE_CODE(node) != SSA_NAME) {
            ir_value address = place_of(node).base;
            ir_op *op = add(IR_ESCAPE);
            op->a = address;
            op->reason = reason;
        } else if (SSA_NAME_DEF_STMT(node) != statement) {
            escape(node, reason);
        } else if (is_pointer(node)) {
            copy(value_of_name(node), IR_UNKNOWN);
        }
    }
}

ir_value lowering::new_local(const char *name)
{
    ir_op *op = add(IR_ADDRESS);
    op->name = name;
    return op->result = ir_new_value(body);
}

ir_value lowering::address_of_base(tree base, place &at)
{
    if (TREE_CODE(base) == TARGET_MEM_REF) {
        at.offset = extent_any();
        escape(TMR_BASE(base), REASON_NOT_UNDERSTOOD);
        return IR_UNKNOWN;
    }
    if (TREE_CODE(base) == MEM_REF) {
        tree pointer = TREE_OPERAND(base, 0);
        // What NULL plus an offset names is not known to be nothing.
        ir_value value = value_of(pointer);
        return value == IR_NONE ? ir_value{IR_UNKNOWN} : value;
    }
    if (TREE_CODE(base) == SSA_NAME)
        escape(base, REASON_NOT_UNDERSTOOD);
    if (!DECL_P(base) || TREE_CODE(base) == LABEL_DECL || TREE_CODE(base) == CONST_DECL)
        return IR_UNKNOWN;
    bool is_function = TREE_CODE(base) == FUNCTION_DECL;
    at.in_frame = !is_function && !is_global_var(base);
    if (!is_function && !at.in_frame && DECL_NAME(base))
        at.global = source_name(base);
    if (ir_value *known = locals.get(base))
        return *known;
    ir_table **table = at.in_frame ? nullptr : program->tables.get(base);
    ir_function *callee = is_function ? find_function(base) : nullptr;
    if (callee && callee->has_body && function_with_body(base) != callee)
        callee = nullptr;
    if (!at.in_frame && !table && !callee)
        return IR_UNKNOWN;
    bool named = program->core.names_sites && DECL_NAME(base) && !DECL_ARTIFICIAL(base);
    ir_value address = new_local(named ? program->keep(std::string("the local '") + source_name(base) + "'")
                                       : "a temporary");
    LAST(body->ops).table = table ? *table : nullptr;
    LAST(body->ops).callee = callee;
    locals.put(base, address);
    return address;
}

lowering::place lowering::place_of(tree reference)
{
    if (TREE_CODE(reference) == WITH_SIZE_EXPR)
        reference = TREE_OPERAND(reference, 0);
    reference_parts parts = split_reference(reference);
    place at = {IR_NONE, parts.offset, parts.size, nullptr, false, false};
    at.splittable = !TREE_THIS_VOLATILE(reference) && can_split(TREE_TYPE(reference), parts) &&
                    !stmt_ends_bb_p(statement_of(here));
    at.base = address_of_base(parts.base, at);
    return at;
}

ir_value lowering::address_of(const place &at)
{
    if (at.base < IR_FIRST_VALUE || extent_is_zero(at.offset))
        return at.base;
    return copy(ir_new_value(body), at.base, at.offset)->result;
}

bool lowering::carries(tree name)
{
    if (!gimple_assign_load_p(SSA_NAME_DEF_STMT(name)))
        return false;
    bool known = false;
    bool &answer = carriers.get_or_insert(name, &known);
    if (!known)
        answer = only_carries(name);
    return answer;
}

ir_value lowering::value_of(tree operand)
{
    switch (TREE_CODE(operand)) {
    case SSA_NAME:
        if (!is_pointer(operand))
            return carries(operand) ? value_of_name(operand) : ir_value{IR_UNKNOWN};
        if (SSA_NAME_IS_DEFAULT_DEF(operand)) {
            tree variable = SSA_NAME_VAR(operand);
            if (!variable || VAR_P(variable))
                return IR_NONE;
            if (TREE_CODE(variable) != PARM_DECL || variable == cfun->static_chain_decl)
                return IR_UNKNOWN;
        }
        if (gimple_assign_single_p(SSA_NAME_DEF_STMT(operand)) &&
            integer_zerop(gimple_assign_rhs1(SSA_NAME_DEF_STMT(operand))))
            return IR_NONE;
        return value_of_name(operand);
    case ADDR_EXPR: {
        place at = place_of(TREE_OPERAND(operand, 0));
        // Unlike an access, an address may lie one past the last element.
        int64_t stride = split_reference(TREE_OPERAND(operand, 0)).stride;
        at.offset = extent_add(at.offset, extent_between(0, stride, stride));
        return address_of(at);
    }
    default:
        return initializer_zerop(operand) ? IR_NONE : IR_UNKNOWN;
    }
}

void lowering::compare(tree left, tree right)
{
    if (!is_pointer(left))
        return;
    ir_value a = value_of(left);
    ir_value b = value_of(right);
    ir_op *op = add(IR_COMPARE);
    op->a = a;
    op->b = b;
}

void lowering::store_unknown(tree target)
{
    ir_op *op = access(IR_STORE, place_of(target), TREE_TYPE(target));
    op->b = IR_UNKNOWN;
    op->splittable = false;
}

void lowering::lower_load(gassign *statement)
{
    tree result = gimple_assign_lhs(statement);
    place from = place_of(gimple_assign_rhs1(statement));
    if (is_pointer(result) || carries(result))
        access(IR_LOAD, from, TREE_TYPE(result))->result = value_of_name(result);
    else if (from.base >= IR_FIRST_VALUE)
        access(IR_READ, from, TREE_TYPE(result));
}

void lowering::lower_store(gassign *statement)
{
    tree target = gimple_assign_lhs(statement);
    tree source = gimple_assign_rhs1(statement);
    place to = place_of(target);
    if ((!is_aggregate(source) && is_gimple_val(source)) ||
        (TREE_CODE(source) == CONSTRUCTOR && !CONSTRUCTOR_NELTS(source))) {
        ir_value stored = value_of(source);
        bool to_void = is_pointer(target) && VOID_TYPE_P(TREE_TYPE(TREE_TYPE(target)));
        ir_op *op = access(IR_STORE, to, TREE_TYPE(target));
        op->b = stored;
        op->untyped =
            !to.global && !handled_component_p(target) &&
            (is_pointer(target) ? to_void
                                : stored >= IR_FIRST_VALUE || (to.size > 1 && get_alias_set(target) == 0));
    } else if (is_aggregate(target) && TREE_CODE(source) != CONSTRUCTOR) {
        place from = place_of(source);
        ir_value destination = address_of(to);
        copy_bytes(destination, address_of(from), to.size, to.splittable && from.splittable);
        LAST(body->ops).name = to.global;
        LAST(body->ops).in_frame = to.in_frame;
        LAST(body->ops).untyped = !to.global && TREE_CODE(TREE_TYPE(target)) == ARRAY_TYPE;
        LAST(body->ops).may_set_hook =
            !to.in_frame && program->core.has_hooks && holds_function_pointer(TREE_TYPE(target));
    } else {
        escape_all(statement, REASON_NOT_UNDERSTOOD);
        add(IR_EFFECT);
    }
}

void lowering::lower_operation(gassign *statement)
{
    tree result = gimple_assign_lhs(statement);
    tree first = gimple_assign_rhs1(statement);
    tree second = gimple_assign_rhs2(statement);
    tree_code code = gimple_assign_rhs_code(statement);
    ir_value value = value_of_name(result);
    // A distance from NULL is the address itself.
    bool is_distance = code == POINTER_DIFF_EXPR && value_of(first) != IR_NONE && value_of(second) != IR_NONE;
    if (TREE_CODE_CLASS(code) == tcc_comparison || is_distance) {
        compare(first, second);
    } else if (!is_pointer(result)) {
        if (is_pointer(first) || get_gimple_rhs_class(code) == GIMPLE_SINGLE_RHS ||
            get_gimple_rhs_class(code) == GIMPLE_TERNARY_RHS)
            escape_all(statement, REASON_INTEGER);
    } else if (code == POINTER_PLUS_EXPR) {
        // NULL plus an integer is that integer's address.
        ir_value base = value_of(first);
        copy(value, base == IR_NONE ? ir_value{IR_UNKNOWN} : base, offset_extent(second));
    } else if ((code == SSA_NAME || code == ADDR_EXPR || code == INTEGER_CST || CONVERT_EXPR_CODE_P(code)) &&
               is_pointer(first)) {
        copy(value, value_of(first));
    } else if (code == MIN_EXPR || code == MAX_EXPR || (code == COND_EXPR && TREE_CODE(first) == SSA_NAME)) {
        ir_value one = value_of(second);
        ir_value other = value_of(code == COND_EXPR ? gimple_assign_rhs3(statement) : first);
        copy(value, one)->splittable = false;
        copy(value, other)->splittable = false;
    } else {
        escape_all(statement, REASON_NOT_UNDERSTOOD);
    }
}

void lowering::lower_return(greturn *statement)
{
    tree value = gimple_return_retval(statement);
    tree result = DECL_RESULT(cfun->decl);
    if (result_address != IR_NONE) {
        ir_value source = address_of(place_of(value ? value : result));
        copy_bytes(result_address, source, int_size_in_bytes(TREE_TYPE(result)), false);
    } else if (value && !is_gimple_val(value)) {
        escape_all(statement, REASON_NOT_UNDERSTOOD);
        add(IR_RETURN)->a = IR_UNKNOWN;
    } else if (value && is_pointer(value)) {
        ir_value returned = value_of(value);
        add(IR_RETURN)->a = returned;
    }
}

void lowering::lower_statement(gimple *statement)
{
    if (gimple_has_volatile_ops(statement) || gimple_clobber_p(statement))
        add(IR_EFFECT);
    switch (gimple_code(statement)) {
    case GIMPLE_ASSIGN:
        if (gimple_clobber_p(statement))
            break;
        if (TREE_CODE(gimple_assign_lhs(statement)) != SSA_NAME)
            lower_store(as_a<gassign *>(statement));
        else if (gimple_assign_load_p(statement) && !is_gimple_min_invariant(gimple_assign_rhs1(statement)))
            lower_load(as_a<gassign *>(statement));
        else
            lower_operation(as_a<gassign *>(statement));
        break;
    case GIMPLE_CALL:
        lower_call(as_a<gcall *>(statement));
        break;
    case GIMPLE_COND:
        compare(gimple_cond_lhs(statement), gimple_cond_rhs(statement));
        break;
    case GIMPLE_RETURN:
        lower_return(as_a<greturn *>(statement));
        break;
    case GIMPLE_ASM:
        escape_all(statement, REASON_ASM);
        add(IR_EFFECT)->may_set_hook = true;
        break;
    case GIMPLE_LABEL:
    case GIMPLE_PREDICT:
    case GIMPLE_SWITCH:
        break;
    default:
        escape_all(statement, REASON_NOT_UNDERSTOOD);
        add(IR_EFFECT);
        break;
    }
}

void lowering::lower_merges(basic_block block)
{
    std::vector<ir_value> sources;
    for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at)) {
        gphi *phi = at.phi();
        tree result = gimple_phi_result(phi);
        if (virtual_operand_p(result) || !is_pointer(result))
            continue;
        here.statement = phi;
        sources.clear();
        for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
            sources.push_back(value_of(gimple_phi_arg_def(phi, i)));
        for (unsigned i = 0; i < sources.size(); i++) {
            ir_op *op = add(IR_MERGE);
            op->result = value_of_name(result);
            op->a = sources[i];
            op->from = gimple_phi_arg_edge(phi, i)->src->index;
        }
    }
}

void lowering::lower_block(basic_block block)
{
    here.block = block->index;
    uint32_t first_op = body->ops.count;
    if (block->index == ENTRY_BLOCK)
        lower_parameters();
    if (block->index >= NUM_FIXED_BLOCKS) {
        lower_merges(block);
        for (gimple_stmt_iterator at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at)) {
            here.statement = gsi_stmt(at);
            function->size++;
            lower_statement(gsi_stmt(at));
        }
    }
    ir_block *lowered = &body->blocks.at[block->index];
    lowered->first_op = first_op;
    lowered->end_op = body->ops.count;
    edge out = nullptr;
    edge_iterator iterator;
    FOR_EACH_EDGE (out, iterator, block->succs) {
        PUSH(lowered->successors, out->dest->index);
        PUSH(lowered->chances, chance_of(out));
        PUSH(body->blocks.at[out->dest->index].predecessors, block->index);
    }
}

void lowering::lower_parameters()
{
    tree result = DECL_RESULT(cfun->decl);
    ir_passing returns = DECL_BY_REFERENCE(result) ? PASS_UNNAMED : passing_of(TREE_TYPE(result));
    function->signature = ir_signature_add(0, returns);
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter)) {
        ir_passing passing = passing_of(TREE_TYPE(parameter));
        tree name = is_gimple_reg(parameter) ? ssa_default_def(cfun, parameter) : NULL_TREE;
        ir_value value = passing == PASS_NUMBER ? ir_value{IR_NONE}
                         : name                 ? value_of_name(name)
                                                : ir_new_value(body);
        function->signature = ir_signature_add(function->signature, passing);
        PUSH(body->parameters, value);
        if (is_gimple_reg(parameter))
            continue;
        // A parameter in memory is a local variable that starts as its argument.
        place at = {IR_NONE, {}, int_size_in_bytes(TREE_TYPE(parameter)), nullptr, true, false};
        at.base = address_of_base(parameter, at);
        if (passing == PASS_AGGREGATE)
            copy_bytes(at.base, value, at.size, false);
        else
            access(IR_STORE, at, TREE_TYPE(parameter))->b =
                passing == PASS_POINTER ? value : ir_value{IR_UNKNOWN};
    }
    if (returns == PASS_AGGREGATE) {
        result_address = ir_new_value(body);
        PUSH(body->parameters, result_address);
    }
    if (stdarg_p(TREE_TYPE(cfun->decl))) {
        function->signature = ir_signature_add(function->signature, PASS_UNNAMED);
        unnamed_arguments = ir_new_value(body);
        PUSH(body->parameters, unnamed_arguments);
        // The Windows convention's va_list is a plain pointer, which the program may copy and follow as it
        // likes.
        if (lookup_attribute("ms_abi", TYPE_ATTRIBUTES(TREE_TYPE(cfun->decl)))) {
            add(IR_ESCAPE)->a = unnamed_arguments;
            LAST(body->ops).reason = REASON_NOT_UNDERSTOOD;
            unnamed_arguments = IR_UNKNOWN;
        }
    }
}

void lowering::run()
{
    if (!function->obstacle && has_abnormal_edges())
        function->obstacle = REASON_JUMPS;
    if (!function->obstacle && lookup_attribute("omp declare simd", DECL_ATTRIBUTES(cfun->decl)))
        function->obstacle = REASON_SIMD;
    // Later lowerings would count unheap's own scalars as the user's.
    if (!function->size && program->after_inlining)
        function->frame_limit = find_frame_limit();
    function->size = 0;
    function->only_frees = only_frees();
    function->clonable = !function->obstacle && !cfun->static_chain_decl &&
                         tree_versionable_function_p(cfun->decl) && has_free_chain_register(cfun->decl) &&
                         function->frame_limit.room >= 0;
    body->value_count = function->name_count = num_ssa_names + IR_FIRST_VALUE;
    while (body->blocks.count < unsigned(last_basic_block_for_fn(cfun)))
        PUSH(body->blocks, ir_block{});
    std::vector<int> order(n_basic_blocks_for_fn(cfun));
    order.resize(pre_and_rev_post_order_compute_fn(cfun, nullptr, order.data(), false));
    lower_block(ENTRY_BLOCK_PTR_FOR_FN(cfun));
    for (int index : order)
        lower_block(BASIC_BLOCK_FOR_FN(cfun, index));
}

void lower_function(ir_function *function)
{
    function_scope scope(function);
    forget_inlined_calls();
    lowering(function).run();
}
