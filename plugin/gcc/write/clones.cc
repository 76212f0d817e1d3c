// A function that receives a pool takes it in the static chain register. That leaves its parameters as they
// are, variadic ones too. It is edited in place and then cloned, since a clone starts without the summaries
// that GCC made of the old body. The original keeps its symbol and its ABI, and passes on no pool.
#include "clones.h"

#include "carried_handle.h"
#include "debug_entry.h"
#include "routines.h"

namespace
{

// Debug information expects a static chain to point at a structure with a field.
tree chain_type()
{
    const char name[] = "unheap_handle";
    tree &type = declared(name);
    if (!type) {
        tree record = make_node(RECORD_TYPE);
        finish_builtin_struct(
            record, name, build_decl(BUILTINS_LOCATION, FIELD_DECL, get_identifier("byte"), char_type_node),
            NULL_TREE);
        type = build_pointer_type(record);
    }
    return type;
}

cgraph_node *make_clone(function_id function)
{
    cgraph_node *clone = node_of(function)->create_version_clone_with_body(vNULL, nullptr, nullptr, nullptr,
                                                                           nullptr, "unheap");
    // Its result may now point into the pool, which it also writes.
    DECL_IS_MALLOC(clone->decl) = TREE_READONLY(clone->decl) = DECL_PURE_P(clone->decl) =
        DECL_LOOPING_CONST_OR_PURE_P(clone->decl) = 0;
    DECL_ATTRIBUTES(clone->decl) = remove_attribute("malloc", copy_list(DECL_ATTRIBUTES(clone->decl)));
    DECL_PRESERVE_P(clone->decl) = 0;
    clone->frequency = node_of(function)->frequency;
    add_debug_entry(clone);
    return clone;
}

// Otherwise a forwarder would copy the rest, and so add to the stack at each level of a recursion.
bool passes_all_in_registers()
{
    const int integer_registers = 6;
    const int vector_registers = 8;
    tree result = DECL_RESULT(cfun->decl);
    int integers = aggregate_value_p(result, cfun->decl);
    int vectors = 0;
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter)) {
        tree type = TREE_TYPE(parameter);
        bool is_scalar = INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type);
        if (!is_scalar || int_size_in_bytes(type) > UNITS_PER_WORD)
            return false;
        (SCALAR_FLOAT_TYPE_P(type) ? vectors : integers)++;
    }
    return integers <= integer_registers && vectors <= vector_registers;
}

bool can_forward()
{
    // An old-style definition may take a float where its prototype has a double.
    tree declared = TYPE_ARG_TYPES(TREE_TYPE(cfun->decl));
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter)) {
        if (!declared || !useless_type_conversion_p(TREE_VALUE(declared), TREE_TYPE(parameter)))
            return false;
        declared = TREE_CHAIN(declared);
    }
    tree result = DECL_RESULT(cfun->decl);
    return prototype_p(TREE_TYPE(cfun->decl)) && !stdarg_p(TREE_TYPE(cfun->decl)) &&
           !DECL_BY_REFERENCE(result) && !(flags_from_decl_or_type(cfun->decl) & ECF_NORETURN) &&
           passes_all_in_registers() &&
           (VOID_TYPE_P(TREE_TYPE(result)) || int_size_in_bytes(TREE_TYPE(result)) >= 0);
}

// Replaces the current function's body by a call of CLONE.
void forward_to(cgraph_node *clone)
{
    basic_block bb = split_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)));
    remove_edge(single_succ_edge(bb));
    make_single_succ_edge(bb, EXIT_BLOCK_PTR_FOR_FN(cfun), 0);
    builder code(bb, DECL_SOURCE_LOCATION(cfun->decl));
    auto_vec<tree> arguments;
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
        arguments.safe_push(is_gimple_reg(parameter) ? get_or_create_ssa_default_def(cfun, parameter)
                                                     : code.read(parameter));
    gcall *call = gimple_build_call_vec(clone->decl, arguments);
    tree type = TREE_TYPE(DECL_RESULT(cfun->decl));
    tree result = VOID_TYPE_P(type)          ? NULL_TREE
                  : is_gimple_reg_type(type) ? make_ssa_name(type, call)
                                             : create_tmp_var(type);
    if (result && !is_gimple_reg_type(type) && aggregate_value_p(DECL_RESULT(cfun->decl), cfun->decl)) {
        result = DECL_RESULT(cfun->decl);
        gimple_call_set_return_slot_opt(call, true);
    }
    gimple_call_set_lhs(call, result);
    gimple_call_set_chain(call, no_pool());
    code.emit(call);
    code.emit(gimple_build_return(result));
    delete_unreachable_blocks();
    clear_special_calls();
}

void restore_original(function_id function, cgraph_node *clone)
{
    function_scope scope(function);
    tree chain = cfun->static_chain_decl;
    tree handle = ssa_default_def(cfun, chain);
    if (can_forward())
        forward_to(clone);
    if (handle) {
        builder code = builder::on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), UNKNOWN_LOCATION);
        tree none = make_ssa_name(TREE_TYPE(handle));
        code.assign(none, no_pool());
        replace_uses_by(handle, none);
        set_ssa_default_def(cfun, chain, NULL_TREE);
        SSA_NAME_IS_DEFAULT_DEF(handle) = 0;
        release_ssa_name(handle);
    }
    cfun->static_chain_decl = NULL_TREE;
    finish_edits();
}

// The callers to send to the clone, so that the original can be deleted; none if it must stay. For a few
// calls, saying at each that there is no pool takes less code than forwarding does.
std::vector<cgraph_node *> callers_to_redirect(function_id function)
{
    // About the size of a forwarder with its unwind entry, over that of one instruction.
    const size_t most_plain_calls = 8;
    cgraph_node *node = node_of(function);
    std::vector<cgraph_node *> callers;
    size_t plain_calls = 0;
    for (cgraph_edge *call = node->callers; call; call = call->next_caller) {
        callers.push_back(call->caller->inlined_to ? call->caller->inlined_to : call->caller);
        plain_calls += !call->call_stmt || !gimple_call_chain(call->call_stmt);
        if (!callers.back()->has_gimple_body_p())
            return {};
    }
    bool worthwhile = plain_calls <= most_plain_calls || stdarg_p(TREE_TYPE(node->decl));
    return node->local && worthwhile ? callers : std::vector<cgraph_node *>{};
}

struct cloned {
    cgraph_node *clone;
    bool replaces_original;
};

using clone_map = std::map<function_id, cloned>;

bool passes_another_handle(gcall *call)
{
    return gimple_call_chain(call) != ssa_default_def(cfun, cfun->static_chain_decl);
}

void call_clones(cgraph_node *node, const clone_map &clones, const call_graph &calls)
{
    load_body(node);
    push_cfun(DECL_STRUCT_FUNCTION(node->decl));
    std::vector<gcall *> own_calls;
    each_direct_call([&](gcall *call, tree callee) {
        // A call that was given a pool names its body, though the user reached that by a local alias.
        function_id function = gimple_call_chain(call) ? find_defined(callee) : find_called(callee);
        const cloned *found = clones.count(function) ? &clones.at(function) : nullptr;
        // A recursion through the original would take two frames for each level.
        if (!found ||
            !(gimple_call_chain(call) || found->replaces_original || calls.nodes[function].recursive))
            return;
        gimple_call_set_fndecl(call, found->clone->decl);
        if (!gimple_call_chain(call))
            gimple_call_set_chain(call, no_pool());
        update_stmt(call);
        if (found->clone == node)
            own_calls.push_back(call);
    });
    if (std::any_of(own_calls.begin(), own_calls.end(), passes_another_handle))
        carry_handle(own_calls);
    finish_edits();
    pop_cfun();
}

} // namespace

tree add_chain()
{
    tree chain =
        build_decl(DECL_SOURCE_LOCATION(cfun->decl), PARM_DECL, get_identifier("handle"), chain_type());
    DECL_ARTIFICIAL(chain) = DECL_IGNORED_P(chain) = TREE_USED(chain) = TREE_READONLY(chain) = 1;
    DECL_CONTEXT(chain) = cfun->decl;
    DECL_ARG_TYPE(chain) = TREE_TYPE(chain);
    cfun->static_chain_decl = chain;
    return get_or_create_ssa_default_def(cfun, chain);
}

bool write_clones(const plan &plan, const std::vector<function_id> &functions)
{
    clone_map clones;
    std::vector<cgraph_node *> callers;
    for (function_id function : functions) {
        if (plan.of[function].receives_pool) {
            std::vector<cgraph_node *> its = callers_to_redirect(function);
            callers.insert(callers.end(), its.begin(), its.end());
            clones[function] = {nullptr, !its.empty()};
        }
        callers.push_back(node_of(function));
    }
    for (auto &entry : clones) {
        callers.push_back(entry.second.clone = make_clone(entry.first));
        restore_original(entry.first, entry.second.clone);
    }
    hash_set<cgraph_node *> done;
    for (cgraph_node *caller : callers)
        if (!clones.empty() && !done.add(caller))
            call_clones(caller, clones, *plan.analysis->calls);
    return !clones.empty();
}
