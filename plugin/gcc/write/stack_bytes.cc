#include "stack_bytes.h"

#include "anchor.h"

#include "../../../runtime/pool/pool.h"

namespace
{

const char fixed_marker[] = "unheap.take_fixed";
const char take_marker[] = "unheap.take_stack";

// No anchor has this value, since each is zero or the address of a frame.
const int64_t nothing_taken = 1;

tree list_of(tree value)
{
    return build_tree_list(NULL_TREE, value);
}

// GCC gets to know what it would of alloca: the result is new and aligned, and no other memory is touched.
tree bytes_marker(const char *name, tree type)
{
    if (declared(name))
        return declared(name);
    tree attributes = tree_cons(get_identifier("returns_nonnull"), NULL_TREE, NULL_TREE);
    attributes =
        tree_cons(get_identifier("assume_aligned"), list_of(size_constant(POOL_ALIGNMENT)), attributes);
    tree decl = declare_leaf(name, with_effects(build_type_attribute_variant(type, attributes), "mc"));
    DECL_IS_MALLOC(decl) = 1;
    return decl;
}

// The result keeps what GCC knows of it. The passes on RTL must not see the stack behind it either: after an
// inline copy to the stack, they may take the source to be there too.
void give_bytes(builder code, gcall *marker, tree start)
{
    tree result = gimple_call_lhs(marker);
    if (result) {
        gimple_call_set_lhs(marker, NULL_TREE);
        code.assign(result, code.opaque(start));
    }
    remove_statement(marker);
}

// A tail recursion that became a loop takes bytes on each turn. The first turn saw the anchor to go back to.
void write_take(gcall *marker, tree outer)
{
    builder code(marker);
    code.branch(EQ_EXPR, outer, size_constant(nothing_taken), profile_probability::very_likely(),
                [&](builder &arm) { arm.assign(outer, gimple_call_arg(marker, 1)); });
    tree start = code.call(builtin_decl_explicit(BUILT_IN_ALLOCA), {gimple_call_arg(marker, 0)});
    // So that -Walloca does not take it for the user's.
    gimple_call_set_alloca_for_var(as_a<gcall *>(SSA_NAME_DEF_STMT(start)), true);
    give_bytes(builder(marker), marker, start);
}

bool is_tail_call(gimple *statement)
{
    return is_gimple_call(statement) && gimple_call_tail_p(as_a<gcall *>(statement));
}

void stop_being_tail_call(gcall *call)
{
    gimple_call_set_tail(call, false);
    gimple_call_set_must_tail(call, false);
}

// A frame that has taken bytes stays. There are few of those, since together they are within the budget.
void stay_if_taken(gcall *call, tree outer)
{
    // The library's functions lead nowhere, so they need not be called in two ways.
    gcall *staying = gimple_call_builtin_p(call, BUILT_IN_FREE)
                         ? call
                         : call_in_both_arms(call, NE_EXPR, outer, size_constant(nothing_taken),
                                             profile_probability::likely())
                               .first;
    stop_being_tail_call(staying);
}

void write_takes(const std::vector<gcall *> &markers)
{
    tree outer = new_at_entry(size_type_node, "outer", size_constant(nothing_taken));
    for (gcall *marker : markers)
        write_take(marker, outer);
    for (gimple *call : statements_where(is_tail_call))
        stay_if_taken(as_a<gcall *>(call), outer);
    for (gimple *statement : statements_where(is_return))
        builder(statement).branch(NE_EXPR, outer, size_constant(nothing_taken), profile_probability::likely(),
                                  [&](builder &arm) { arm.assign(anchor(arm), outer); });
}

// In a struct, so that it has no more than the usual alignment. For more, GCC would both realign the stack
// and round the frame up.
tree new_bytes(int64_t count)
{
    tree type = make_node(RECORD_TYPE);
    finish_builtin_struct(
        type, "unheap_bytes",
        build_decl(BUILTINS_LOCATION, FIELD_DECL, get_identifier("bytes"), bytes_type(count)), NULL_TREE);
    return new_variable(type, POOL_ALIGNMENT);
}

// Just before START is first needed, so that it takes a register no longer than malloc's result did.
builder before_first_use(tree start, gcall *marker)
{
    basic_block common = nullptr;
    use_operand_p use = nullptr;
    imm_use_iterator uses;
    FOR_EACH_IMM_USE_FAST (use, uses, start) {
        gphi *merge = dyn_cast<gphi *>(USE_STMT(use));
        basic_block bb =
            merge ? gimple_phi_arg_edge(merge, PHI_ARG_INDEX_FROM_USE(use))->src : gimple_bb(USE_STMT(use));
        common = common ? nearest_common_dominator(CDI_DOMINATORS, common, bb) : bb;
    }
    gimple *first = nullptr;
    FOR_EACH_IMM_USE_FAST (use, uses, start)
        if (!is_a<gphi *>(USE_STMT(use)) && gimple_bb(USE_STMT(use)) == common &&
            (!first || gimple_uid(USE_STMT(use)) < gimple_uid(first)))
            first = USE_STMT(use);
    if (first || !common)
        return builder(first ? first : marker);
    gimple *last = last_statement(common);
    return last && stmt_ends_bb_p(last) ? builder(last) : builder(common, UNKNOWN_LOCATION);
}

void tell_debugger(tree start, tree address)
{
    gimple *user = nullptr;
    use_operand_p use = nullptr;
    imm_use_iterator uses;
    FOR_EACH_IMM_USE_STMT (user, uses, start)
        if (is_gimple_debug(user)) {
            FOR_EACH_IMM_USE_ON_STMT(use, uses)
            SET_USE(use, unshare_expr(address));
            update_stmt(user);
        }
}

void write_fixed(gcall *marker, const std::vector<gimple *> &tail_calls)
{
    tree start = gimple_call_lhs(marker);
    if (!start)
        return remove_statement(marker);
    ao_ref bytes;
    ao_ref_init_from_ptr_and_size(&bytes, start, NULL_TREE);
    // GCC's own test, which it has made only of the function's variables.
    for (gimple *call : tail_calls)
        if (ref_maybe_used_by_stmt_p(call, &bytes, false) || stmt_may_clobber_ref_p_1(call, &bytes, false))
            stop_being_tail_call(as_a<gcall *>(call));
    tree address = build_fold_addr_expr(new_bytes(tree_to_shwi(gimple_call_arg(marker, 0))));
    tell_debugger(start, address);
    give_bytes(before_first_use(start, marker), marker, address);
}

void write_all_fixed(const std::vector<gcall *> &markers)
{
    std::vector<gimple *> tail_calls = statements_where(is_tail_call);
    calculate_dominance_info(CDI_DOMINATORS);
    renumber_gimple_stmt_uids(cfun);
    for (gcall *marker : markers)
        write_fixed(marker, tail_calls);
    free_dominance_info(CDI_DOMINATORS);
}

bool only_stores_at(gimple *statement, tree start)
{
    if (!gimple_assign_single_p(statement) || gimple_has_side_effects(statement) || stmt_ends_bb_p(statement))
        return false;
    tree base = get_base_address(gimple_assign_lhs(statement));
    return TREE_CODE(base) == MEM_REF && TREE_OPERAND(base, 0) == start;
}

void drop_if_unread(gcall *marker)
{
    tree start = gimple_call_lhs(marker);
    use_operand_p use = nullptr;
    imm_use_iterator uses;
    if (!start)
        return remove_statement(marker);
    FOR_EACH_IMM_USE_FAST (use, uses, start)
        if (!is_gimple_debug(USE_STMT(use)) && !only_stores_at(USE_STMT(use), start))
            return;
    gimple *store = nullptr;
    FOR_EACH_IMM_USE_STMT (store, uses, start)
        if (!is_gimple_debug(store))
            remove_statement(store);
    remove_statement(marker);
}

} // namespace

tree take_fixed(builder &code, int64_t bytes)
{
    tree type = build_function_type_list(ptr_type_node, size_type_node, NULL_TREE);
    return code.call(bytes_marker(fixed_marker, type), {size_constant(bytes)});
}

tree take_stack(builder &code, tree bytes, tree outer)
{
    tree type = build_function_type_list(ptr_type_node, size_type_node, size_type_node, NULL_TREE);
    return code.call(bytes_marker(take_marker, type), {bytes, outer});
}

int64_t fixed_bytes_taken()
{
    int64_t bytes = 0;
    for (gcall *marker : calls_of_marker(fixed_marker))
        bytes += tree_to_shwi(gimple_call_arg(marker, 0));
    return bytes;
}

void drop_unread_bytes()
{
    for (gcall *marker : calls_of_marker(fixed_marker))
        drop_if_unread(marker);
}

bool write_stack_bytes()
{
    std::vector<gcall *> fixed = calls_of_marker(fixed_marker);
    std::vector<gcall *> takes = calls_of_marker(take_marker);
    if (!fixed.empty())
        write_all_fixed(fixed);
    if (!takes.empty())
        write_takes(takes);
    return !fixed.empty() || !takes.empty();
}
