// Applies the plan to the whole program.
#include "clones.h"
#include "described.h"
#include "resolvers.h"
#include "routines.h"
#include "steps.h"

namespace
{

void replace_remaining_calls()
{
    each_direct_call([](gcall *call, tree callee) {
        if (is_sized_marker(callee)) {
            builder code(call);
            replace_statement(call, call_sized(code, gimple_call_arg(call, 0), gimple_call_arg(call, 1)));
            return;
        }
        if (options.count && described_allocator(callee) && allocator_of(callee) == ALLOCATOR_FREE) {
            count_described_free(call);
            return;
        }
        if (gimple_call_num_args(call) != 1 || stmt_ends_bb_p(call))
            return;
        if (is_must_remove(callee)) {
            replace_statement(call, gimple_call_arg(call, 0));
        } else if (options.count && allocator_of(callee) == ALLOCATOR_FREE &&
                   POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, 0)))) {
            builder code(call);
            call_counted_free(code, callee, gimple_call_arg(call, 0));
            replace_statement(call, integer_zero_node);
        }
    });
}

} // namespace

bool write_plan(const plan &plan)
{
    std::vector<function_id> edited;
    for (function_id function = 0; function < plan.analysis->calls->node_count; function++)
        if (plan.of[function].is_edited) {
            load_body(node_of(function));
            edited.push_back(function);
        }
    // Until the clones stand in, GCC would drop a chain that the callee is not known to take.
    for (function_id function : edited)
        DECL_STATIC_CHAIN(decl_of(function)) |= plan.of[function].receives_pool;
    for (function_id function : edited) {
        function_scope scope(function);
        rewrite_steps(planned(plan, function), plan.of[function].receives_pool ? add_chain() : NULL_TREE);
        replace_remaining_calls();
        finish_edits();
    }
    bool has_clones = write_clones(plan, edited);
    for (function_id function : edited)
        DECL_STATIC_CHAIN(decl_of(function)) &= !plan.of[function].receives_pool;
    note_what_resolvers_reach();
    write_routines();
    return has_clones;
}
