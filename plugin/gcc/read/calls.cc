// Reads calls. What a callee is, and what it may do, is left to resolve_calls; only GCC's own forms end here.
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

// The values that are not known before a call returns.
struct late_values {
    hash_set<tree> all;
    hash_set<tree> loaded; // Those that come from memory which the call may change.
};

// Whether STATEMENT may vanish from between a call and a return. GCC has yet to fold the branches on
// constants, and to drop the loads that only those need. But a branch on a late value stays, and so does one
// that repeats the call.
bool may_vanish(gimple *statement, gcall *call, bool in_loop, late_values &late)
{
    tree operand = NULL_TREE;
    ssa_op_iter operands;
    bool is_idle = has_idle_access(statement, call);
    bool is_loaded = gimple_vuse(statement) && !is_idle;
    bool is_late = is_loaded;
    FOR_EACH_SSA_TREE_OPERAND (operand, statement, operands, SSA_OP_USE) {
        is_late |= late.all.contains(operand);
        is_loaded |= late.loaded.contains(operand);
    }
    if (is_late && gimple_get_lhs(statement))
        late.all.add(gimple_get_lhs(statement));
    if (is_loaded && gimple_get_lhs(statement))
        late.loaded.add(gimple_get_lhs(statement));
    if (is_ctrl_stmt(statement))
        return !is_late && !in_loop;
    return gimple_clobber_p(statement) ||
           (!gimple_has_side_effects(statement) && (!gimple_vdef(statement) || is_idle));
}

// Whether WAY ends in a return of something that was loaded after the call.
bool returns_loaded(edge way, late_values &late)
{
    gimple *last = gsi_stmt(gsi_last_nondebug_bb(way->dest));
    tree value = last && is_a<greturn *>(last) ? gimple_return_retval(as_a<greturn *>(last)) : NULL_TREE;
    gphi *merge =
        value && TREE_CODE(value) == SSA_NAME ? dyn_cast<gphi *>(SSA_NAME_DEF_STMT(value)) : nullptr;
    return merge && gimple_bb(merge) == way->dest && late.loaded.contains(PHI_ARG_DEF_FROM_EDGE(merge, way));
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

// A callee without a result cannot supply the one that its caller owes.
bool may_return_for(greturn *exit, gcall *call, late_values &late)
{
    if (gimple_return_retval(exit) && late.loaded.contains(gimple_return_retval(exit)))
        return false;
    return !gimple_call_fntype(call) || !VOID_TYPE_P(TREE_TYPE(gimple_call_fntype(call))) ||
           !is_set(gimple_return_retval(exit), true);
}

// Also true once WORK is used up, which is the cautious answer.
bool is_followed_by_return(gcall *call, budget *work)
{
    if (stmt_ends_bb_p(call))
        return false;
    bool in_loop = loop_outer(gimple_bb(call)->loop_father);
    late_values late;
    hash_set<basic_block> seen;
    std::vector<gimple_stmt_iterator> pending = {gsi_for_stmt(call)};
    if (gimple_call_lhs(call))
        late.all.add(gimple_call_lhs(call));
    gsi_next_nondebug(&pending.back());
    while (!pending.empty()) {
        gimple_stmt_iterator at = pending.back();
        pending.pop_back();
        for (; !gsi_end_p(at); gsi_next_nondebug(&at)) {
            greturn *exit = dyn_cast<greturn *>(gsi_stmt(at));
            if ((exit && may_return_for(exit, call, late)) || !budget_spend(work, 1))
                return true;
            if (exit || !may_vanish(gsi_stmt(at), call, in_loop, late))
                break;
        }
        for (unsigned i = 0; gsi_end_p(at) && i < EDGE_COUNT(gsi_bb(at)->succs); i++) {
            edge way = EDGE_SUCC(gsi_bb(at), i);
            if (way->dest->index == EXIT_BLOCK || !budget_spend(work, 1))
                return true;
            if (!returns_loaded(way, late) && !seen.add(way->dest))
                pending.push_back(gsi_start_nondebug_after_labels_bb(way->dest));
        }
    }
    return false;
}

uint32_t flags_of(gcall *call, budget *work)
{
    int flags = gimple_call_flags(call);
    tree result = gimple_call_lhs(call);
    bool is_irregular = gimple_call_chain(call) || (result && TREE_CODE(result) != SSA_NAME);
    // Any code may run while one of OpenMP's internal functions waits for its turn.
    bool may_wait = gimple_call_internal_p(call) && gimple_vdef(call);
    bool is_last_act = flag_optimize_sibling_calls && is_followed_by_return(call, work);
    tree type = gimple_call_fndecl(call) ? TREE_TYPE(gimple_call_fndecl(call)) : gimple_call_fntype(call);
    return flag_if(flags & (ECF_CONST | ECF_PURE), OP_PURE) | flag_if(flags & ECF_NORETURN, OP_NORETURN) |
           flag_if(flags & ECF_RETURNS_TWICE, OP_RETURNS_TWICE) |
           flag_if(stmt_could_throw_p(cfun, call), OP_MAY_THROW) | flag_if(stmt_ends_bb_p(call), OP_ENDS_BB) |
           flag_if(is_irregular, OP_IRREGULAR) | flag_if(may_wait, OP_MAY_SET_HOOK) |
           flag_if(gimple_call_must_tail_p(call), OP_MUST_TAIL) | flag_if(is_last_act, OP_LAST_ACT) |
           flag_if(is_last_act && type && types_compatible_p(type, TREE_TYPE(cfun->decl)), OP_SAME_TYPE);
}

// Code that looks at its own frame or arguments would see a clone's.
bool looks_at_frame(gcall *call)
{
    return gimple_call_builtin_p(call, BUILT_IN_RETURN_ADDRESS) ||
           gimple_call_builtin_p(call, BUILT_IN_FRAME_ADDRESS) ||
           gimple_call_builtin_p(call, BUILT_IN_APPLY_ARGS);
}

} // namespace

// Through a copy, so that the callee can only read it.
ir_value body_reader::pass_aggregate(tree argument)
{
    place from = place_of(argument);
    ir_value source = address_of(from);
    if (source < IR_FIRST_VALUE)
        return source;
    ir_value temporary = new_local("an argument");
    copy_bytes(temporary, source, from.size, from.splittable);
    return temporary;
}

void body_reader::add_arguments(gcall *call, ir_op &op)
{
    // Finding a number's range takes work, and only sizes need it.
    bool is_library = function_is(&reader.found, op.callee, FUNCTION_LIBRARY);
    bool may_take_sizes = is_library || facts_function(&reader.found, op.callee)->allocator || op.holder;
    op.first_argument = body->arguments.count;
    op.argument_count = gimple_call_num_args(call);
    for (unsigned i = 0; i < op.argument_count; i++) {
        tree argument = gimple_call_arg(call, i);
        ir_argument read = {passing_of(TREE_TYPE(argument)), IR_NONE, {}, false};
        if (is_aggregate(argument)) {
            int64_t size = int_size_in_bytes(TREE_TYPE(argument));
            read.value = pass_aggregate(argument);
            read.number = extent_exactly(size < 0 ? EXTENT_FAR : size);
        } else if (!is_gimple_val(argument)) {
            escape_all(call, CAUSE_NOT_UNDERSTOOD);
            read = {read.passing, IR_UNKNOWN, extent_any(), false};
        } else if (is_pointer(argument)) {
            read.value = value_of(argument);
            read.is_nonnull = is_library && infer_nonnull_range_by_attribute(call, argument);
        } else {
            read.value = value_of(argument);
            read.number =
                may_take_sizes || TREE_CODE(argument) == INTEGER_CST ? number_extent(argument) : extent_any();
        }
        PUSH(body->arguments, read);
    }
}

// A va_list holds all the unnamed arguments at once.
bool body_reader::read_variadic(gcall *call)
{
    bool fetches = gimple_call_internal_p(call, IFN_VA_ARG);
    bool copies = gimple_call_builtin_p(call, BUILT_IN_VA_COPY);
    bool starts = gimple_call_builtin_p(call, BUILT_IN_VA_START);
    if (!fetches && !copies && !starts)
        return false;
    place list = {value_of(gimple_call_arg(call, 0)),
                  {},
                  int_size_in_bytes(va_list_type_node),
                  nullptr,
                  true,
                  false,
                  0};
    tree result = gimple_call_lhs(call);
    if (starts) {
        access(IR_STORE, list, va_list_type_node)->b = unnamed_arguments;
    } else if (copies) {
        copy_bytes(list.base, value_of(gimple_call_arg(call, 1)), list.size, false);
    } else if (result && TREE_CODE(result) != SSA_NAME) {
        access(IR_READ, list, va_list_type_node);
        store_unknown(result);
    } else if (result && value_of(result) != IR_NONE) {
        access(IR_LOAD, list, va_list_type_node)->result = value_of(result);
        LAST(body->ops).type = is_narrow(TREE_TYPE(result)) ? TYPE_PIECE : TYPE_VAGUE;
    } else {
        access(IR_READ, list, va_list_type_node)->view = VIEW_NONE;
        if (result)
            define_unknown(result);
    }
    return true;
}

bool body_reader::read_builtin(gcall *call, ir_op &op)
{
    tree decl = gimple_call_fndecl(call);
    bool is_required = decl && is_must_remove(decl) && gimple_call_num_args(call) == 1;
    if (is_required || gimple_call_builtin_p(call, BUILT_IN_ASSUME_ALIGNED) ||
        (decl && is_sized_marker(decl))) {
        ir_op *copied = copy(op.result ? op.result : ir_new_value(body), value_of(gimple_call_arg(call, 0)));
        copied->flags = flag_if(is_required, OP_SPLITTABLE | OP_REQUIRED);
    } else if (gimple_alloca_call_p(call)) {
        ir_value address = new_local("a variable-length array");
        copy(op.result, address);
    } else if (is_object_size(call) || gimple_call_builtin_p(call, BUILT_IN_PREFETCH) ||
               gimple_call_builtin_p(call, BUILT_IN_VA_END) ||
               gimple_call_builtin_p(call, BUILT_IN_CONSTANT_P) ||
               gimple_call_internal_p(call, IFN_UBSAN_NULL) || gimple_call_internal_p(call, IFN_UBSAN_PTR) ||
               gimple_call_internal_p(call, IFN_UBSAN_OBJECT_SIZE)) {
        op.code = IR_USE;
        op.flags = OP_PURE;
        op.result = IR_NONE;
        add_arguments(call, op);
        PUSH(body->ops, op);
    } else {
        return gimple_call_builtin_p(call, BUILT_IN_UNREACHABLE);
    }
    return true;
}

void body_reader::describe_callee(gcall *call, tree decl, ir_op &op)
{
    function_id defined = allocator_of(decl) ? 0 : find_called(decl);
    op.callee = defined ? defined : reader.outside_function(decl);
    op.name = source_name(decl);
    op.borrowed = borrowed_parameters(decl);
    op.flags |= flag_if(gimple_call_builtin_p(call, BUILT_IN_NORMAL), OP_SPLITTABLE) |
                flag_if((gimple_call_return_flags(call) & (ERF_RETURNS_ARG | ERF_RETURN_ARG_MASK)) ==
                                ERF_RETURNS_ARG &&
                            !defined,
                        OP_SAME_ADDRESS) |
                flag_if(defined && may_inline(call, decl_of(defined)), OP_INLINABLE);
    const ir_function *callee = facts_function(&reader.found, op.callee);
    if (const libc_row *row = library_row(callee))
        op.format = format_of(call, row, reader.plain_formats);
}

void body_reader::read_plain_call(gcall *call, ir_op &op)
{
    tree result = gimple_call_lhs(call);
    tree type = gimple_call_fntype(call);
    op.flags = flags_of(call, &work);
    op.weight = float(gimple_bb(call)->count.to_sreal_scale(ENTRY_BLOCK_PTR_FOR_FN(cfun)->count).to_double());
    op.returns = passing_of(type ? TREE_TYPE(type) : result ? TREE_TYPE(result) : void_type_node);
    bool returns_raw_memory = op.returns == PASS_POINTER && type && VOID_TYPE_P(TREE_TYPE(TREE_TYPE(type)));
    if (tree allocated = returns_raw_memory ? allocated_type(call) : NULL_TREE)
        op.size = int_size_in_bytes(allocated);
    op.holder = reader.holders.holder_of(call);
    op.flags |= flag_if(result && is_number(result) && is_narrow(TREE_TYPE(result)), OP_NARROW);
    if (tree decl = gimple_call_fndecl(call))
        describe_callee(call, decl, op);
    else if (type)
        op.a = value_of(gimple_call_fn(call));
    // GCC has yet to drop the call of a hook that it has found to stay NULL.
    if (type && !op.callee && op.a == IR_NONE)
        op.a = ir_new_value(body);
    add_arguments(call, op);
    op.named_count = op.argument_count;
    if (type && stdarg_p(type)) {
        op.flags |= OP_VARIADIC;
        op.named_count = std::min<unsigned>(op.named_count, list_length(TYPE_ARG_TYPES(type)));
    }
    ir_value returned = op.returns == PASS_AGGREGATE ? new_local("a returned value") : ir_value{IR_NONE};
    if (returned != IR_NONE) {
        PUSH(body->arguments, ir_argument{PASS_AGGREGATE, returned, {}, false});
        op.argument_count++;
    }
    PUSH(body->ops, op);
    if (result && returned != IR_NONE) {
        place to = place_of(result);
        ir_op *copied = copy_bytes(address_of(to), returned, to.size, to.splittable);
        copied->name = to.global;
        copied->flags |= hook_flags(to, result, true);
    } else if (result && TREE_CODE(result) != SSA_NAME) {
        store_unknown(result);
        // A pointer that a function returns straight to memory is not followed.
        if (type)
            escape_all(call, CAUSE_NOT_UNDERSTOOD);
    }
}

void body_reader::read_call(gcall *call)
{
    tree result = gimple_call_lhs(call);
    ir_op op = here;
    op.code = IR_CALL;
    if (result && TREE_CODE(result) == SSA_NAME)
        op.result = is_pointer(result) ? value_of_name(result) : numbers.value_of(result);
    if (only_computes(call) && !looks_at_frame(call))
        return;
    inspects_frame |= looks_at_frame(call);
    if (gimple_call_builtin_p(call, BUILT_IN_APPLY_ARGS))
        EACH (parameter, body->parameters) {
            add(IR_ESCAPE)->a = *parameter;
            LAST(body->ops).cause = CAUSE_NOT_UNDERSTOOD;
        }
    if (gimple_call_chain(call))
        escape(gimple_call_chain(call), CAUSE_NOT_UNDERSTOOD);
    if (!read_variadic(call) && !read_builtin(call, op))
        read_plain_call(call, op);
    else if (gimple_vdef(call))
        add(IR_EFFECT);
}
