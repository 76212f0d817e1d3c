#include "builder.h"

namespace
{

const char own_variable_name[] = "unheap variable";

std::map<std::string, tree> declared_trees;

// What GCC knew of pointers took each malloc for an object apart from all others.
void forget_aliases()
{
    unsigned i = 0;
    tree name = NULL_TREE;
    FOR_EACH_SSA_NAME (i, name, cfun)
        if (POINTER_TYPE_P(TREE_TYPE(name)) && SSA_NAME_PTR_INFO(name)) {
            pt_solution *targets = &SSA_NAME_PTR_INFO(name)->pt;
            bool may_be_null = targets->null;
            pt_solution_reset(targets);
            targets->null = may_be_null;
        }
    pt_solution_reset(&cfun->gimple_df->escaped);
    for (gimple *call : statements_where(is_gimple_call))
        gimple_call_reset_alias_info(as_a<gcall *>(call));
}

basic_block add_arm(basic_block from, basic_block to, int flags, profile_probability chance)
{
    basic_block arm = create_empty_bb(from);
    add_bb_to_loop(arm, from->loop_father);
    arm->count = from->count.apply_probability(chance);
    make_edge(from, arm, flags)->probability = chance;
    make_single_succ_edge(arm, to, EDGE_FALLTHRU);
    return arm;
}

} // namespace

builder::builder(gimple *before) : position(gsi_for_stmt(before)), location(gimple_location(before)) {}

builder::builder(basic_block bb, location_t location) : position(gsi_after_labels(bb)), location(location) {}

builder builder::after(gimple *statement)
{
    builder result(statement);
    gsi_next(&result.position);
    return result;
}

builder builder::on_edge(edge way, location_t location)
{
    return {split_edge(way), location};
}

void builder::emit(gimple *statement)
{
    gimple_set_location(statement, location);
    silence(statement);
    gsi_insert_before(&position, statement, GSI_SAME_STMT);
    // The user's promise that turns are independent was made when each had its own block.
    for (class loop *around = bb()->loop_father; around; around = loop_outer(around)) {
        around->safelen = 0;
        // It also gave the number of lanes for which OpenMP has made private variables.
        around->dont_vectorize |= around->simduid != NULL_TREE;
    }
}

void builder::assign(tree target, tree value)
{
    if (!is_gimple_reg(target) && is_gimple_reg_type(TREE_TYPE(target)) && !TREE_CLOBBER_P(value))
        value = read(value);
    emit(gimple_build_assign(unshare_expr(target), unshare_expr(value)));
}

tree builder::read(tree source)
{
    if (TREE_CODE(source) == SSA_NAME || is_gimple_min_invariant(source))
        return unshare_expr(source);
    tree value = make_ssa_name(TYPE_MAIN_VARIANT(TREE_TYPE(source)));
    emit(gimple_build_assign(value, unshare_expr(source)));
    return value;
}

tree builder::unary(tree_code code, tree type, tree operand)
{
    operand = read(operand);
    tree folded =
        CONSTANT_CLASS_P(operand) && code != VIEW_CONVERT_EXPR ? const_unop(code, type, operand) : NULL_TREE;
    if (folded)
        return TREE_OVERFLOW_P(folded) ? drop_tree_overflow(folded) : folded;
    tree value = make_ssa_name(type);
    emit(code == VIEW_CONVERT_EXPR ? gimple_build_assign(value, build1(code, type, operand))
                                   : gimple_build_assign(value, code, operand));
    return value;
}

tree builder::binary(tree_code code, tree type, tree left, tree right)
{
    left = read(left);
    right = read(right);
    if (TREE_CODE(left) == INTEGER_CST && TREE_CODE(right) == INTEGER_CST)
        if (tree folded = const_binop(code, type, left, right))
            return TREE_OVERFLOW_P(folded) ? drop_tree_overflow(folded) : folded;
    tree value = make_ssa_name(type);
    emit(gimple_build_assign(value, code, left, right));
    return value;
}

tree builder::select(tree condition, tree if_true, tree if_false)
{
    tree result = create_tmp_reg(TREE_TYPE(if_true));
    assign(result, if_false);
    branch(NE_EXPR, condition, build_zero_cst(TREE_TYPE(condition)), profile_probability::even(),
           [&](builder &arm) { arm.assign(result, if_true); });
    return read(result);
}

tree builder::convert(tree type, tree value)
{
    return useless_type_conversion_p(type, TREE_TYPE(value)) ? read(value) : unary(NOP_EXPR, type, value);
}

tree builder::offset(tree pointer, tree bytes)
{
    return integer_zerop(bytes) ? read(pointer)
                                : binary(POINTER_PLUS_EXPR, ptr_type_node, pointer, convert(sizetype, bytes));
}

tree builder::opaque(tree value)
{
    auto operand = [](const char *constraint, tree of) {
        vec<tree, va_gc> *list = nullptr;
        vec_safe_push(list,
                      build_tree_list(
                          build_tree_list(NULL_TREE, build_string(strlen(constraint) + 1, constraint)), of));
        return list;
    };
    value = read(value);
    tree result = make_ssa_name(POINTER_TYPE_P(TREE_TYPE(value)) ? ptr_type_node : TREE_TYPE(value));
    gasm *nothing = gimple_build_asm_vec("", operand("0", value), operand("=r", result), nullptr, nullptr);
    SSA_NAME_DEF_STMT(result) = nothing;
    emit(nothing);
    return result;
}

tree builder::opaque_address(tree address)
{
    tree result = opaque(address);
    set_ptr_nonnull(result);
    return result;
}

void builder::barrier()
{
    gasm *nothing = gimple_build_asm_vec("", nullptr, nullptr, nullptr, nullptr);
    gimple_asm_set_volatile(nothing, true);
    emit(nothing);
}

void builder::fence()
{
    const char memory[] = "memory";
    vec<tree, va_gc> *clobbers = nullptr;
    vec_safe_push(clobbers, build_tree_list(NULL_TREE, build_string(sizeof memory, memory)));
    gasm *nothing = gimple_build_asm_vec("", nullptr, nullptr, clobbers, nullptr);
    gimple_asm_set_volatile(nothing, true);
    emit(nothing);
}

tree builder::call(tree function, const std::vector<tree> &arguments)
{
    auto_vec<tree> values;
    for (tree argument : arguments)
        values.safe_push(read(argument));
    gcall *call = gimple_build_call_vec(function, values);
    tree type = TREE_TYPE(TREE_TYPE(function));
    tree result = VOID_TYPE_P(type) ? NULL_TREE : make_ssa_name(type);
    if (result)
        gimple_call_set_lhs(call, result);
    gimple_call_set_nothrow(call, true);
    emit(call);
    notice_special_calls(call);
    return result;
}

void builder::branch(tree_code code, tree left, tree right, profile_probability chance, const arm &taken,
                     const arm &other)
{
    left = read(left);
    right = read(right);
    gcond *test = gimple_build_cond(code, left, right, NULL_TREE, NULL_TREE);
    emit(test);
    basic_block from = gimple_bb(test);
    edge way = split_block(from, test);
    basic_block join = way->dest;
    remove_edge(way);
    builder if_true(add_arm(from, join, EDGE_TRUE_VALUE, chance), location);
    builder if_false(add_arm(from, join, EDGE_FALSE_VALUE, chance.invert()), location);
    position = gsi_start_bb(join);
    if (taken)
        taken(if_true);
    if (other)
        other(if_false);
}

void builder::end_in(basic_block handler)
{
    basic_block from = bb();
    remove_edge(single_succ_edge(from));
    if (handler) {
        make_single_succ_edge(from, handler, EDGE_FALLTHRU);
        return;
    }
    call(builtin_decl_explicit(BUILT_IN_ABORT), {});
    gimple_call_set_ctrl_altering(last_statement(from), true);
}

basic_block builder::bb() const
{
    return gsi_bb(position);
}

gimple *builder::last() const
{
    gimple_stmt_iterator at = position;
    if (gsi_end_p(at))
        return gsi_stmt(gsi_last_bb(bb()));
    gsi_prev(&at);
    return gsi_stmt(at);
}

tree memory_at(tree type, tree base, int64_t offset, bool typed)
{
    tree alias = build_pointer_type(typed ? type : char_type_node);
    tree reference = build2(MEM_REF, typed ? type : build_aligned_type(type, BITS_PER_UNIT),
                            unshare_expr(base), build_int_cst(alias, offset));
    silence(reference);
    return reference;
}

tree size_constant(int64_t bytes)
{
    return build_int_cst(size_type_node, bytes);
}

tree bytes_type(int64_t size)
{
    return build_array_type_nelts(char_type_node, larger(size, 1));
}

tree new_variable(tree type)
{
    tree variable = create_tmp_var(type, "unheap_bytes");
    add_attribute(variable, own_variable_name);
    return variable;
}

tree new_variable(tree type, unsigned alignment)
{
    tree variable = new_variable(type);
    TREE_ADDRESSABLE(variable) = 1;
    SET_DECL_ALIGN(variable, alignment * BITS_PER_UNIT);
    DECL_USER_ALIGN(variable) = 1;
    silence(variable);
    return variable;
}

bool is_own_variable(tree variable)
{
    return lookup_attribute(own_variable_name, DECL_ATTRIBUTES(variable));
}

tree &declared(const std::string &name)
{
    return declared_trees[name];
}

void mark_declared(void *, void *)
{
    for (const auto &named : declared_trees)
        gt_ggc_mx_tree_node(named.second);
}

tree new_at_entry(tree type, const char *name, tree initial)
{
    tree variable = create_tmp_reg(type, name);
    builder::on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), UNKNOWN_LOCATION)
        .assign(variable, initial);
    return variable;
}

tree declare_leaf(const std::string &name, tree type)
{
    tree &decl = declared(name);
    if (!decl) {
        decl = build_fn_decl(name.c_str(), type);
        add_attribute(decl, "leaf");
    }
    return decl;
}

tree with_effects(tree type, const char *effects)
{
    tree spec = build_tree_list(NULL_TREE, build_string(strlen(effects), effects));
    return build_type_attribute_variant(type,
                                        tree_cons(get_identifier("fn spec"), spec, TYPE_ATTRIBUTES(type)));
}

std::vector<gcall *> calls_of_marker(const char *name)
{
    std::vector<gcall *> calls;
    tree identifier = get_identifier(name);
    for (gimple *call : statements_where(is_gimple_call))
        if (gimple_call_fndecl(call) && DECL_NAME(gimple_call_fndecl(call)) == identifier)
            calls.push_back(as_a<gcall *>(call));
    return calls;
}

bool is_return(gimple *statement)
{
    return is_a<greturn *>(statement);
}

void remove_statement(gimple *statement)
{
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    unlink_stmt_vdef(statement);
    gsi_remove(&at, true);
    release_defs(statement);
}

void replace_statement(gimple *statement, tree value)
{
    tree result = gimple_get_lhs(statement);
    if (result && TREE_CODE(result) == SSA_NAME) {
        builder here(statement);
        value = here.convert(TREE_TYPE(result), value);
        gimple_set_lhs(statement, make_ssa_name(TREE_TYPE(result), statement));
        here.assign(result, value);
        // Its alignment and range were those of what it replaces.
        if (POINTER_TYPE_P(TREE_TYPE(result)))
            SSA_NAME_PTR_INFO(result) = nullptr;
    }
    remove_statement(statement);
}

gcall *copy_of(gcall *call)
{
    gcall *copy = as_a<gcall *>(gimple_copy(call));
    gimple_set_vdef(copy, NULL_TREE);
    gimple_set_vuse(copy, NULL_TREE);
    return copy;
}

std::pair<gcall *, gcall *> call_in_both_arms(gcall *call, tree_code code, tree left, tree right,
                                              profile_probability chance)
{
    tree target = gimple_call_lhs(call);
    tree result = target && TREE_CODE(target) == SSA_NAME ? create_tmp_reg(TREE_TYPE(target)) : NULL_TREE;
    std::pair<gcall *, gcall *> copies = {copy_of(call), copy_of(call)};
    auto repeat = [&](gcall *copy) {
        return [=](builder &arm) {
            if (result)
                gimple_call_set_lhs(copy, make_ssa_name(TREE_TYPE(result), copy));
            arm.emit(copy);
            if (result)
                arm.assign(result, gimple_call_lhs(copy));
        };
    };
    builder(call).branch(code, left, right, chance, repeat(copies.first), repeat(copies.second));
    replace_statement(call, result);
    return copies;
}

gcall *call_directly_if_equal(gcall *call, tree function, profile_probability chance, gimple **other)
{
    auto copies =
        call_in_both_arms(call, EQ_EXPR, gimple_call_fn(call), build_fold_addr_expr(function), chance);
    gimple_call_set_fndecl(copies.first, function);
    update_stmt(copies.first);
    if (other)
        *other = copies.second;
    return copies.first;
}

void finish_edits()
{
    free_dominance_info(CDI_DOMINATORS);
    loops_state_set(LOOPS_NEED_FIXUP);
    mark_virtual_operands_for_renaming(cfun);
    update_ssa(TODO_update_ssa);
    forget_aliases();
    cleanup_tree_cfg();
    if (need_ssa_update_p(cfun))
        update_ssa(TODO_update_ssa);
    free_dominance_info(CDI_DOMINATORS);
    cgraph_edge::rebuild_edges();
}

void finish_late_edits()
{
    free_dominance_info(CDI_DOMINATORS);
    mark_virtual_operands_for_renaming(cfun);
    update_ssa(TODO_update_ssa);
    cleanup_tree_cfg();
    if (need_ssa_update_p(cfun))
        update_ssa(TODO_update_ssa);
    free_dominance_info(CDI_DOMINATORS);
}
