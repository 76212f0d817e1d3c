// Reads calls. What a callee is, and what it may do, is left to resolve_calls; only GCC's own forms end here.
#include "body_reader.h"

namespace
{

uint32_t flags_of(gcall *call, budget *work)
{
    int flags = gimple_call_flags(call);
    tree result = gimple_call_lhs(call);
    bool is_irregular = gimple_call_chain(call) || (result && TREE_CODE(result) != SSA_NAME);
    // Any code may run while one of OpenMP's internal functions waits for its turn.
    bool may_wait = gimple_call_internal_p(call) && gimple_vdef(call);
    bool is_last = is_last_act(call, work);
    return flag_if(flags & (ECF_CONST | ECF_PURE), OP_PURE) | flag_if(flags & ECF_NORETURN, OP_NORETURN) |
           flag_if(flags & ECF_RETURNS_TWICE, OP_RETURNS_TWICE) |
           flag_if(stmt_could_throw_p(cfun, call), OP_MAY_THROW) | flag_if(stmt_ends_bb_p(call), OP_ENDS_BB) |
           flag_if(is_irregular, OP_IRREGULAR) | flag_if(may_wait, OP_MAY_SET_HOOK) |
           flag_if(gimple_call_must_tail_p(call), OP_MUST_TAIL) | flag_if(is_last, OP_LAST_ACT) |
           flag_if(is_last && has_callers_type(call), OP_SAME_TYPE);
}

// Code that looks at its own frame or arguments would see a clone's.
bool looks_at_frame(gcall *call)
{
    return gimple_call_builtin_p(call, BUILT_IN_RETURN_ADDRESS) ||
           gimple_call_builtin_p(call, BUILT_IN_FRAME_ADDRESS) ||
           gimple_call_builtin_p(call, BUILT_IN_APPLY_ARGS);
}

// A program may have an snprintf of its own.
bool has_libc_formatter(const library_row *row)
{
    symtab_node *node = symtab_node::get_for_asmname(get_identifier(libc_formatter_for(row)));
    for (; node; node = node->next_sharing_asm_name)
        if (TREE_CODE(node->decl) != FUNCTION_DECL || !is_library(node->decl))
            return false;
    return true;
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
        ir_value address = new_local("memory from alloca, or a variable-length array");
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
    op.flags |= flag_if(gimple_call_builtin_p(call, BUILT_IN_NORMAL), OP_SPLITTABLE) |
                flag_if((gimple_call_return_flags(call) & (ERF_RETURNS_ARG | ERF_RETURN_ARG_MASK)) ==
                                ERF_RETURNS_ARG &&
                            !defined,
                        OP_SAME_ADDRESS) |
                flag_if(defined && may_inline(call, decl_of(defined)), OP_INLINABLE);
    const ir_function *callee = facts_function(&reader.found, op.callee);
    const library_row *row = row_for(callee);
    if (row && (row->allocator != ALLOCATOR_FORMAT || has_libc_formatter(row)))
        read_format(call, row, reader.verdicts, op);
    cause allocates = row && reader.has_assertions ? row_allocation_cause(row) : CAUSE_NONE;
    op.avoids_heap = (allocates == CAUSE_FORMAT_ALLOCATES && format_avoids_heap(call, row)) ||
                     (allocates == CAUSE_CEILING_ALLOCATES && !may_have_ceilings());
    op.flags |= flag_if(row && row->allocator && !has_shape_of(gimple_call_fntype(call), row), OP_IRREGULAR);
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
    op.borrowed = borrowed_arguments(call);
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
            // Also a number that the body does not name.
            if (*parameter == IR_NONE)
                *parameter = ir_new_value(body);
            add(IR_ESCAPE)->a = *parameter;
            LAST(body->ops).cause = CAUSE_NOT_UNDERSTOOD;
        }
    if (gimple_call_builtin_p(call, BUILT_IN_RETURN))
        add(IR_RETURN)->a = IR_UNKNOWN;
    if (gimple_call_chain(call))
        escape(gimple_call_chain(call), CAUSE_NOT_UNDERSTOOD);
    if (!read_variadic(call) && !read_builtin(call, op))
        read_plain_call(call, op);
    else if (gimple_vdef(call))
        add(IR_EFFECT);
}
