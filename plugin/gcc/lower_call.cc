// Lowers calls: of the allocators, of the rest of the C library, of the program, and of unknown code.
#include "lowering.h"
#include "numbers.h"

namespace
{

// GCC's clones take a field's value in place of a pointer to its structure, and their callers load it by its
// offset. Only its type is then left to go by.
ir_function *guess_by_type(gcall *call)
{
    for (ir_function *hook : program->hook_functions)
        if (types_compatible_p(gimple_call_fntype(call), TREE_TYPE(node_of(hook)->decl)))
            return hook;
    return nullptr;
}

// The function that a call through a pointer would reach if the pointer is an allocator hook left as it was.
ir_function *guess_hook(gcall *call)
{
    tree pointer = gimple_call_fn(call);
    tree result = gimple_call_lhs(call);
    if (!program->core.has_hooks || TREE_CODE(pointer) != SSA_NAME || stmt_ends_bb_p(call) ||
        gimple_call_chain(call) || (result && TREE_CODE(result) != SSA_NAME))
        return nullptr;
    pointer = without_copies(pointer);
    if (SSA_NAME_IS_DEFAULT_DEF(pointer) && strchr(symbol_of(cfun->decl), '.'))
        return guess_by_type(call);
    if (!gimple_assign_load_p(SSA_NAME_DEF_STMT(pointer)))
        return nullptr;
    tree source = gimple_assign_rhs1(SSA_NAME_DEF_STMT(pointer));
    reference_parts parts = split_reference(source);
    ir_function *guess = nullptr;
    if (ir_table **table = DECL_P(parts.base) ? program->tables.get(parts.base) : nullptr) {
        EACH (entry, (*table)->entries)
            if (extent_equal(parts.offset, extent_exactly(entry->offset)))
                guess = entry->function;
    } else if (TREE_CODE(source) == COMPONENT_REF) {
        ir_function **by_field = program->hook_guesses.get(TREE_OPERAND(source, 1));
        guess = by_field ? *by_field : nullptr;
    } else if (TREE_CODE(source) == MEM_REF) {
        guess = guess_by_type(call);
    }
    return guess && types_compatible_p(gimple_call_fntype(call), TREE_TYPE(node_of(guess)->decl)) ? guess
                                                                                                  : nullptr;
}

bool fits_allocator(gcall *call, tree decl)
{
    const char *type = libc_type_of(symbol_of(decl));
    const char *parameters = strchr(type, '(') + 1;
    if (gimple_call_num_args(call) != strcspn(parameters, ")") || stmt_ends_bb_p(call))
        return false;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree passed = TREE_TYPE(gimple_call_arg(call, i));
        if (parameters[i] == LIBC_SIZE ? !useless_type_conversion_p(size_type_node, passed)
                                       : !POINTER_TYPE_P(passed))
            return false;
    }
    tree result = gimple_call_lhs(call);
    return !result || (TREE_CODE(result) == SSA_NAME && is_pointer(result) == (*type == LIBC_POINTER));
}

bool loads_constant(gimple *statement)
{
    tree base = gimple_assign_load_p(statement) && !gimple_vdef(statement)
                    ? get_base_address(gimple_assign_rhs1(statement))
                    : NULL_TREE;
    return base && VAR_P(base) && TREE_READONLY(base);
}

// Whether STATEMENT may vanish from between a call and a return. GCC has yet to fold the branches on
// constants, but one on the call's result stays, and so does one that repeats the call.
bool may_vanish(gimple *statement, bool in_loop, hash_set<tree> &results)
{
    tree operand = NULL_TREE;
    ssa_op_iter operands;
    bool uses_result = false;
    FOR_EACH_SSA_TREE_OPERAND (operand, statement, operands, SSA_OP_USE)
        uses_result |= results.contains(operand);
    if (uses_result && gimple_get_lhs(statement))
        results.add(gimple_get_lhs(statement));
    if (is_ctrl_stmt(statement))
        return !uses_result && !in_loop;
    return gimple_clobber_p(statement) ||
           (!gimple_has_side_effects(statement) && (!gimple_vuse(statement) || loads_constant(statement)));
}

// In doubt, it is.
bool is_followed_by_return(gcall *call, budget *work)
{
    if (stmt_ends_bb_p(call))
        return false;
    bool in_loop = loop_outer(gimple_bb(call)->loop_father);
    hash_set<tree> results;
    hash_set<basic_block> seen;
    std::vector<gimple_stmt_iterator> pending = {gsi_for_stmt(call)};
    if (gimple_call_lhs(call))
        results.add(gimple_call_lhs(call));
    gsi_next_nondebug(&pending.back());
    while (!pending.empty()) {
        gimple_stmt_iterator at = pending.back();
        pending.pop_back();
        for (; !gsi_end_p(at); gsi_next_nondebug(&at)) {
            if (gimple_code(gsi_stmt(at)) == GIMPLE_RETURN || !budget_spend(work, 1))
                return true;
            if (!may_vanish(gsi_stmt(at), in_loop, results))
                break;
        }
        for (unsigned i = 0; gsi_end_p(at) && i < EDGE_COUNT(gsi_bb(at)->succs); i++) {
            edge way = EDGE_SUCC(gsi_bb(at), i);

            if (way->dest->index == EXIT_BLOCK || !budget_spend(work, 1))
                return true;
            if (!seen.add(way->dest))
                pending.push_back(gsi_start_nondebug_after_labels_bb(way->dest));
        }
    }
    return false;
}

// Functions that end by calling each other can run for ever in constant stack, if GCC reuses their frames.
// Across files, only those of the same type are taken for such a loop.
bool may_loop_by_tail_call(gcall *call, const ir_op &op, budget *work)
{
    if (gimple_call_must_tail_p(call))
        return true;
    tree decl = gimple_call_fndecl(call);
    bool may_lead_back =
        op.callee || !decl || (!op.harmless && types_compatible_p(TREE_TYPE(decl), TREE_TYPE(cfun->decl)));
    return flag_optimize_sibling_calls && may_lead_back && is_followed_by_return(call, work);
}

// Not even to run a cleanup.
bool never_comes_back(gcall *call)
{
    return gimple_call_noreturn_p(call) && !stmt_could_throw_p(cfun, call);
}

bool has_pointer_arguments(gcall *call)
{
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        if (is_pointer(gimple_call_arg(call, i)))
            return true;
    return false;
}

reason_kind why_unknown(tree decl)
{
    cgraph_node *node = cgraph_node::get(decl);
    bool has_body = node && node->definition;
    if ((fndecl_built_in_p(decl) || DECL_IN_SYSTEM_HEADER(decl)) && (!has_body || DECL_EXTERNAL(decl)))
        return REASON_LIBRARY;
    return has_body ? REASON_INTERPOSABLE : REASON_OTHER_FILE;
}

// Code that looks at its own frame or arguments would see a clone's.
bool inspects_frame(gcall *call)
{
    return gimple_call_builtin_p(call, BUILT_IN_RETURN_ADDRESS) ||
           gimple_call_builtin_p(call, BUILT_IN_FRAME_ADDRESS) ||
           gimple_call_builtin_p(call, BUILT_IN_APPLY_ARGS);
}

} // namespace

// Through a copy, so that the callee's summary can only read it.
ir_value lowering::pass_aggregate(tree argument)
{
    place from = place_of(argument);
    ir_value source = address_of(from);
    if (source < IR_FIRST_VALUE)
        return source;
    ir_value temporary = new_local("an argument");
    copy_bytes(temporary, source, from.size, from.splittable);
    return temporary;
}

ir_value lowering::pass_unnamed(gcall *call, unsigned first)
{
    std::vector<ir_value> values;
    for (unsigned i = first; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        if (is_aggregate(argument))
            access(IR_READ, place_of(argument), TREE_TYPE(argument))->splittable = false;
        else if (int_size_in_bytes(TREE_TYPE(argument)) >= int64_t{sizeof(void *)} &&
                 !FLOAT_TYPE_P(TREE_TYPE(argument)))
            values.push_back(value_of(argument));
    }
    ir_value all = ir_new_value(body);
    for (ir_value value : values)
        copy(all, value)->splittable = false;
    return all;
}

void lowering::add_arguments(gcall *call, ir_op &op, unsigned count)
{
    op.first_argument = body->arguments.count;
    op.argument_count = count;
    for (unsigned i = 0; i < count; i++) {
        tree argument = gimple_call_arg(call, i);
        ir_argument lowered = {IR_NONE, extent_any()};
        if (is_aggregate(argument))
            lowered.value = pass_aggregate(argument);
        else if (!is_gimple_val(argument))
            escape_all(call, REASON_NOT_UNDERSTOOD);
        else if (is_pointer(argument))
            lowered.value = value_of(argument);
        else if (op.kind != IR_CALL || TREE_CODE(argument) == INTEGER_CST)
            lowered.number = number_extent(argument);
        PUSH(body->arguments, lowered);
    }
}

// A va_list holds all the unnamed arguments at once.
bool lowering::lower_variadic(gcall *call)
{
    bool fetches = gimple_call_internal_p(call, IFN_VA_ARG);
    bool copies = gimple_call_builtin_p(call, BUILT_IN_VA_COPY);
    bool starts = gimple_call_builtin_p(call, BUILT_IN_VA_START);
    if (!fetches && !copies && !starts)
        return false;
    place list = {
        value_of(gimple_call_arg(call, 0)), {}, int_size_in_bytes(va_list_type_node), nullptr, true, false};
    tree result = gimple_call_lhs(call);
    if (starts) {
        access(IR_STORE, list, va_list_type_node)->b = unnamed_arguments;
    } else if (copies) {
        copy_bytes(list.base, value_of(gimple_call_arg(call, 1)), list.size, false);
    } else if (result && TREE_CODE(result) == SSA_NAME && is_pointer(result)) {
        access(IR_LOAD, list, va_list_type_node)->result = value_of_name(result);
    } else {
        tree type = result ? TREE_TYPE(result) : void_type_node;
        bool may_be_address =
            result && !FLOAT_TYPE_P(type) && int_size_in_bytes(type) >= int64_t{sizeof(void *)};
        ir_op *op = access(IR_READ, list, va_list_type_node);
        op->size = may_be_address ? list.size : 0;
        if (result && TREE_CODE(result) != SSA_NAME)
            store_unknown(result);
    }
    return true;
}

bool lowering::lower_builtin(gcall *call, ir_op &op)
{
    tree decl = gimple_call_fndecl(call);
    bool is_copy = gimple_call_builtin_p(call, BUILT_IN_ASSUME_ALIGNED) || (decl && is_sized_marker(decl)) ||
                   (decl && is_must_remove(decl) && gimple_call_num_args(call) == 1);
    if (is_copy) {
        ir_op *copied = copy(op.result ? op.result : ir_new_value(body), value_of(gimple_call_arg(call, 0)));
        copied->splittable = copied->required = is_must_remove(decl);
    } else if (gimple_alloca_call_p(call)) {
        ir_value address = new_local("a variable-length array");
        copy(op.result, address);
    } else if (is_object_size(call) || gimple_call_builtin_p(call, BUILT_IN_PREFETCH) ||
               gimple_call_builtin_p(call, BUILT_IN_VA_END) ||
               gimple_call_builtin_p(call, BUILT_IN_CONSTANT_P) ||
               gimple_call_internal_p(call, IFN_UBSAN_NULL) || gimple_call_internal_p(call, IFN_UBSAN_PTR) ||
               gimple_call_internal_p(call, IFN_UBSAN_OBJECT_SIZE)) {
        op.kind = IR_USE;
        op.pure = true;
        add_arguments(call, op, gimple_call_num_args(call));
        PUSH(body->ops, op);
    } else {
        return false;
    }
    return true;
}

bool lowering::lower_library_call(gcall *call, tree decl, ir_op &op)
{
    allocator kind = allocator_of(decl);
    const libc_row *row = kind || op.hook ? nullptr : library_row(decl);
    unsigned count = gimple_call_num_args(call);
    tree result = gimple_call_lhs(call);
    if (kind ? !fits_allocator(call, decl)
             : !row || count < strlen(row->arguments) || (result && TREE_CODE(result) != SSA_NAME))
        return false;
    op.kind = IR_USE;
    add_arguments(call, op, count);
    if (row) {
        op.splittable = gimple_call_builtin_p(call, BUILT_IN_NORMAL) && !stmt_ends_bb_p(call);
        op.same_address =
            (gimple_call_return_flags(call) & (ERF_RETURNS_ARG | ERF_RETURN_ARG_MASK)) == ERF_RETURNS_ARG;
        ir_add_library_call(body, &op, row, format_of(call, row));
        return true;
    }
    op.allocator = kind;
    op.reason = is_library(decl) ? REASON_NONE : REASON_NOT_THE_LIBRARYS;
    if (result && kind != ALLOCATOR_POSIX_MEMALIGN) {
        tree type = allocated_type(call);
        op.failure = failure_of(call, &work).kind;
        op.splittable = !op.reason && !program->move_names.get(call);
        op.element_size = type ? int_size_in_bytes(type) : 0;
    }
    ir_add_allocator_call(body, &op);
    return true;
}

void lowering::lower_program_call(gcall *call, ir_op &op)
{
    tree type = gimple_call_fntype(call);
    tree result = gimple_call_lhs(call);
    ir_passing returns = passing_of(TREE_TYPE(type));
    unsigned count = gimple_call_num_args(call);
    unsigned named = stdarg_p(type) ? std::min<unsigned>(count, list_length(TYPE_ARG_TYPES(type))) : count;
    add_arguments(call, op, named);
    op.signature = ir_signature_add(0, returns);
    for (unsigned i = 0; i < named; i++)
        op.signature = ir_signature_add(op.signature, passing_of(TREE_TYPE(gimple_call_arg(call, i))));
    ir_value returned = IR_NONE;
    if (returns == PASS_AGGREGATE) {
        returned = new_local("a returned value");
        PUSH(body->arguments, ir_argument{returned, {}});
    }
    if (stdarg_p(type)) {
        op.signature = ir_signature_add(op.signature, PASS_UNNAMED);
        ir_value unnamed = pass_unnamed(call, named);
        PUSH(body->arguments, ir_argument{unnamed, {}});
    }
    op.argument_count = body->arguments.count - op.first_argument;
    op.tail_call = may_loop_by_tail_call(call, op, &work);
    // GCC makes that a loop, in which a clone could not pass itself another pool.
    function->clonable &= !op.tail_call || op.callee != function;
    PUSH(body->ops, op);
    if (result && returned != IR_NONE) {
        place to = place_of(result);
        copy_bytes(address_of(to), returned, to.size, to.splittable);
        LAST(body->ops).name = to.global;
        LAST(body->ops).may_set_hook =
            !to.in_frame && program->core.has_hooks && holds_function_pointer(TREE_TYPE(result));
    } else if (result && TREE_CODE(result) != SSA_NAME) {
        escape_all(call, REASON_NOT_UNDERSTOOD);
    }
}

// An interpreter's one allocator says nothing about where its memory goes; the calls of it do.
void lowering::name_unknown_allocation(gcall *call, const ir_op &op)
{
    auto matches = [&](tree type) { return types_compatible_p(type, gimple_call_fntype(call)); };
    if (op.result == IR_NONE || stmt_ends_bb_p(call) ||
        std::none_of(program->pointed_allocators.begin(), program->pointed_allocators.end(), matches))
        return;
    ir_op *site = add(IR_ALLOCATE);
    site->allocator = ALLOCATOR_UNKNOWN;
    site->length = extent_between(0, EXTENT_FAR, 1);
    // Not the call's own result, about which this guess must change nothing.
    site->result = ir_new_value(body);
}

void lowering::lower_unknown_call(gcall *call, tree decl, ir_op &op)
{
    tree result = gimple_call_lhs(call);
    bool is_builtin = !decl || (fndecl_built_in_p(decl) && cannot_call_program(decl));
    op.harmless |= !decl || cannot_call_program(decl);
    op.reason = decl ? why_unknown(decl) : REASON_NOT_UNDERSTOOD;
    op.may_allocate =
        !(is_builtin && (op.pure || !has_pointer_arguments(call))) && !(decl && asserts_no_heap(decl));
    op.borrowed = decl ? borrowed_parameters(decl) : 0;
    // What cannot call the program can still write through its arguments.
    op.may_set_hook = !op.pure && !never_comes_back(call) && has_pointer_arguments(call) &&
                      (!decl || program->core.hooks_exposed);
    // Any code may have run before setjmp returns again, or while OpenMP waits for its turn.
    op.may_set_hook |= (gimple_call_flags(call) & ECF_RETURNS_TWICE) || (!decl && gimple_vdef(call));
    // An atomic operation keeps nothing, but it may be how another thread's change of a hook arrives.
    if (decl && is_atomic_builtin(decl)) {
        op.borrowed = 1;
        op.may_allocate = false;
        op.may_set_hook = true;
    }
    add_arguments(call, op, gimple_call_num_args(call));
    op.tail_call = decl && may_loop_by_tail_call(call, op, &work);
    PUSH(body->ops, op);
    if (result && TREE_CODE(result) != SSA_NAME) {
        store_unknown(result);
        // What it returns may hold what it borrowed.
        if (op.borrowed)
            escape_all(call, REASON_NOT_UNDERSTOOD);
    }
}

void lowering::lower_call(gcall *call)
{
    tree result = gimple_call_lhs(call);
    tree decl = gimple_call_fndecl(call);
    bool indirect = !decl && !gimple_call_internal_p(call);
    ir_op op = here;
    op.kind = IR_CALL;
    op.result = result && TREE_CODE(result) == SSA_NAME && is_pointer(result) ? value_of_name(result)
                                                                              : ir_value{IR_NONE};
    op.weight = float(gimple_bb(call)->count.to_sreal_scale(ENTRY_BLOCK_PTR_FOR_FN(cfun)->count).to_double());
    op.pure = gimple_call_flags(call) & (ECF_CONST | ECF_PURE);
    op.harmless = never_comes_back(call) && !is_noreturn(cfun->decl);
    function->clonable &= !inspects_frame(call);
    if (gimple_call_builtin_p(call, BUILT_IN_APPLY_ARGS))
        EACH (parameter, body->parameters) {
            add(IR_ESCAPE)->a = *parameter;
            LAST(body->ops).reason = REASON_NOT_UNDERSTOOD;
        }
    if (gimple_call_chain(call))
        escape(gimple_call_chain(call), REASON_NOT_UNDERSTOOD);
    if (lower_variadic(call) || lower_builtin(call, op)) {
        if (gimple_vdef(call))
            add(IR_EFFECT);
        return;
    }
    if (indirect && (op.callee = guess_hook(call))) {
        op.hook = value_of(gimple_call_fn(call));
        decl = node_of(op.callee)->decl;
    }
    op.name = decl ? source_name(decl) : nullptr;
    if (decl && lower_library_call(call, decl, op))
        return;
    op.callee = decl ? function_with_body(decl) : nullptr;
    if (op.callee) {
        op.borrowed = borrowed_parameters(decl);
        lower_program_call(call, op);
    } else if (indirect) {
        op.hook = IR_NONE;
        op.name = nullptr;
        op.a = std::max<ir_value>(IR_UNKNOWN, value_of(gimple_call_fn(call)));
        op.reason = REASON_INDIRECT;
        op.may_allocate = true;
        lower_program_call(call, op);
        name_unknown_allocation(call, op);
    } else {
        lower_unknown_call(call, decl, op);
    }
}
