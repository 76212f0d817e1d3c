// Brackets each call that may leave counted code, so that the runtime counts against it what libraries
// allocate meanwhile. GCC and unheap have made all their decisions by now, so that this changes none.
#include "resolvers.h"
#include "routines.h"
#include "stack_bytes.h"

namespace
{

// The runtime gives up several tail calls on one stack, and each of their frames then stays. A guess,
// at which they add under 8 KiB.
const int64_t largest_staying_frame = 512;

bool may_allocate_outside(gcall *call)
{
    int flags = gimple_call_flags(call);
    if (gimple_call_internal_p(call) || (flags & (ECF_CONST | ECF_PURE | ECF_RETURNS_TWICE)))
        return false;
    tree callee = gimple_call_fndecl(call);
    if (!callee)
        return true;
    if (fndecl_built_in_p(callee) && !strncmp(symbol_of(callee), "__builtin_", strlen("__builtin_")))
        return false;
    // Such as memcpy, and the functions of the runtime.
    if ((flags & ECF_LEAF) && (fndecl_built_in_p(callee) || DECL_ARTIFICIAL(callee)))
        return allocator_named(symbol_of(callee)) != ALLOCATOR_NONE;
    cgraph_node *node = cgraph_node::get(callee);
    bool is_counted = node && (node->in_other_partition || (node->definition && !DECL_EXTERNAL(callee)));
    return !is_counted || DECL_IN_SYSTEM_HEADER(callee);
}

// CALL as the user wrote it: `getline`, and not the `__getdelim` that a system header makes of that. Null if
// all of the current function is such a header's, for then its caller names the call.
tree counter_for(gcall *call)
{
    tree callee = gimple_call_fndecl(call);
    location_t location =
        gimple_has_location(call) ? gimple_location(call) : DECL_SOURCE_LOCATION(cfun->decl);
    std::vector<tree> calls = inlined_calls(gimple_block(call));
    for (; expand_location(location).sysp; calls.pop_back()) {
        if (calls.empty())
            return NULL_TREE;
        callee = inlined_function(calls.back());
        location = BLOCK_SOURCE_LOCATION(calls.back());
    }
    site_name name = {};
    name.type = callee ? source_name(callee) : "";
    name.function = source_name(calls.empty() ? cfun->decl : inlined_function(calls.back()));
    name.position = position_of(location);
    // A call of asprintf is a site too, and the two must not have the same id.
    name.id = hash_text(hash_mix(name_site_id(&name), 1), name.type);
    return counted_site(name, UNHEAP_HOME_HEAP);
}

void leave(builder code, tree outer)
{
    call_runtime(code, "leave_call", void_type_node, {outer});
}

void leave_after(gimple *call, tree outer)
{
    if (!stmt_ends_bb_p(call) && !gimple_call_noreturn_p(as_a<gcall *>(call)))
        leave(builder::after(call), outer);
    else if (edge way = find_fallthru_edge(gimple_bb(call)->succs))
        leave(builder::on_edge(way, gimple_location(call)), outer);
}

// The most that CALL's arguments and result can add to its caller's frame.
int64_t bytes_passed(gcall *call)
{
    auto bytes_of = [](tree type) {
        int64_t bytes = VOID_TYPE_P(type) ? 0 : int_size_in_bytes(type);
        return bytes < 0 || bytes > largest_staying_frame ? largest_staying_frame + 1 : bytes;
    };
    int64_t bytes = gimple_call_internal_p(call) ? 0 : bytes_of(gimple_call_return_type(call));
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        bytes += bytes_of(TREE_TYPE(gimple_call_arg(call, i)));
    return bytes;
}

// GCC's estimate has only the variables.
bool is_frame_small(const std::vector<gimple *> &calls)
{
    int64_t passed = 0;
    for (gimple *call : calls)
        passed = std::max(passed, bytes_passed(as_a<gcall *>(call)));
    int64_t variables = estimated_stack_frame_size(cgraph_node::get(cfun->decl)) + fixed_bytes_taken();
    return variables + passed <= largest_staying_frame;
}

void bracket(gcall *call, tree counter, bool may_frame_stay)
{
    builder code(call);
    tree outer = call_runtime(code, "enter_call", size_type_node, {counter});
    if (gimple_call_tail_p(call)) {
        if (!may_frame_stay || gimple_call_must_tail_p(call) || stmt_ends_bb_p(call))
            return;
        tree keeps = call_runtime(code, "keeps_tail_call", size_type_node, {});
        call = call_in_both_arms(call, NE_EXPR, keeps, size_constant(0), profile_probability::even()).second;
        gimple_call_set_tail(call, false);
    }
    leave_after(call, outer);
}

bool returns_twice(gimple *statement)
{
    return is_gimple_call(statement) && (gimple_call_flags(statement) & ECF_RETURNS_TWICE);
}

// Leaves the calls that a longjmp or an exception has ended. True if the function has a place for that.
bool leave_abandoned_calls()
{
    std::vector<gimple *> setjmps = statements_where(returns_twice);
    std::vector<basic_block> handlers;
    basic_block bb = nullptr;
    FOR_EACH_BB_FN (bb, cfun)
        if (bb_has_eh_pred(bb))
            handlers.push_back(bb);
    if (setjmps.empty() && handlers.empty())
        return false;
    builder start = builder::on_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), UNKNOWN_LOCATION);
    tree outer = call_runtime(start, "current_call", size_type_node, {});
    for (gimple *call : setjmps)
        leave_after(call, outer);
    for (basic_block handler : handlers)
        leave(builder(handler, UNKNOWN_LOCATION), outer);
    return true;
}

bool may_call_runtime()
{
    return !is_reached_by_resolver(cfun->decl) && !lookup_attribute("naked", DECL_ATTRIBUTES(cfun->decl));
}

} // namespace

void count_outside_calls()
{
    if (!options.count || !may_call_runtime())
        return;
    std::vector<gimple *> calls = statements_where(is_gimple_call);
    auto is_tail_call = [](gimple *call) { return gimple_call_tail_p(as_a<gcall *>(call)); };
    bool may_frame_stay = std::any_of(calls.begin(), calls.end(), is_tail_call) && is_frame_small(calls);
    bool has_edited = false;
    // From the last back, so that splitting a long bb stays cheap.
    for (auto next = calls.rbegin(); next != calls.rend(); ++next) {
        gcall *call = as_a<gcall *>(*next);
        if (tree counter = may_allocate_outside(call) ? counter_for(call) : NULL_TREE) {
            bracket(call, counter, may_frame_stay);
            has_edited = true;
        }
    }
    has_edited |= leave_abandoned_calls();
    if (has_edited)
        finish_late_edits();
}
