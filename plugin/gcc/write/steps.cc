// Rewrites each call that allocates or releases, by the homes of the blocks that it touches.
#include "steps.h"

#include "described.h"
#include "pool_access.h"
#include "request.h"
#include "routines.h"
#include "storage.h"

#include "../../../runtime/pool/pool.h"

namespace
{

// Puts CALL, which has no result, under a test that POOL is not whole, and returns it there.
gcall *skip_while_whole(gcall *call, tree pool)
{
    gcall *copy = copy_of(call);
    builder code(call);
    code.branch(EQ_EXPR, is_whole(code, pool), size_constant(0), profile_probability::unlikely(),
                [&](builder &arm) { arm.emit(copy); });
    remove_statement(call);
    return copy;
}

// Volatile, since under -fno-math-errno GCC takes it that malloc leaves it alone.
tree errno_variable(builder &code)
{
    tree decl = declare_leaf(libc_errno_symbol, build_function_type_list(ptr_type_node, NULL_TREE));
    tree variable = memory_at(integer_type_node, code.call(decl, {}), 0, true);
    TREE_THIS_VOLATILE(variable) = TREE_SIDE_EFFECTS(variable) = 1;
    return variable;
}

// GCC takes a new block to lie apart from one that a `restrict` pointer led to, even if that is freed by now.
// It has numbered the inlined functions with such pointers, and looks at this one's own again later, even
// in structs.
bool relies_on_restrict()
{
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
        if (TYPE_RESTRICT(TREE_TYPE(parameter)) || AGGREGATE_TYPE_P(TREE_TYPE(parameter)))
            return true;
    return cfun->last_clique != 0;
}

bool is_described(gcall *call)
{
    return described_allocator(gimple_call_fndecl(call));
}

tree from_heap(builder &code, gcall *call, tree counter)
{
    return is_described(call) ? call_described(code, call, counter)
                              : call_heap(code, gimple_call_fndecl(call), arguments_of(call), counter);
}

class step_rewriter
{
  public:
    step_rewriter(const planned &function, tree received)
        : function(function), storage(function, received),
          is_fortified(!statements_where(is_object_size).empty())
    {
        if (options.count && function.is_constructor(function.id)) {
            builder code = storage.entry();
            caller_site = call_runtime(code, "take_caller", ptr_type_node, {});
        }
    }

    // From the last step back, so that splitting a long block stays cheap.
    void run()
    {
        for (uint32_t i = function.summary.steps.count; i-- > 0;)
            rewrite(function.summary.steps.at[i]);
    }

  private:
    const planned &function;
    frame_storage storage;
    bool is_fortified;
    bool has_restrict = relies_on_restrict();
    tree caller_site = NULL_TREE;

    // A move is a fall-back, wherever the plan puts its block.
    tree own_counter(const site *site) const
    {
        bool moves = function.step_of(site).allocator == ALLOCATOR_MOVE;
        return counted_site(site->name, moves ? UNHEAP_HOME_PARTIAL : function.plan_of(site).home);
    }

    tree counter_for(builder &code, const site *site) const
    {
        tree own = own_counter(site);
        return own && caller_site && site->exported != NOT_EXPORTED
                   ? code.select(caller_site, caller_site, own)
                   : own;
    }

    bool inlines(const step &step) const
    {
        return function.plan_of(step).inlined && !options.count && !is_fortified &&
               optimize_bb_for_speed_p(gimple_bb(statement_of(step.statement)));
    }

    void rewrite(const step &step)
    {
        gcall *call = as_a<gcall *>(statement_of(step.statement));
        bool inlined = inlines(step);
        if (step.is_guessed) {
            if (function.route_of(step).pool == POOL_NONE && !options.count)
                return;
            call = call_directly_if_equal(call, decl_of(step.callee), profile_probability::likely(),
                                          &unit->statements[step.statement]);
        }
        if (function.plan_of(step).tears_down && storage.tracks_wholeness() && !stmt_ends_bb_p(call) &&
            !gimple_call_lhs(call)) {
            builder code(call);
            call = skip_while_whole(call, storage.pool_for(code, step));
            inlined = false;
        }
        if (function.plan_of(step).must_search) {
            builder code(call);
            grant_credit(code, storage.pool_for(code, step));
        }
        if (step.code == IR_FREE)
            release(step, call, inlined);
        else if (step.code == IR_CALL)
            hand_down(step, call);
        else if (step.allocator == ALLOCATOR_MOVE)
            move(step, call);
        else
            allocate(step, call, inlined);
    }

    void hand_down(const step &step, gcall *call) const
    {
        builder code(call);
        if (options.count && step.site_count && function.is_constructor(step.callee)) {
            const site *named = function.sites_of(step);
            for (uint32_t i = 0; i < step.site_count; i++)
                named = site_is(&function.sites_of(step)[i], SITE_IS_RESULT) ? &function.sites_of(step)[i]
                                                                             : named;
            call_runtime(code, "name_caller", void_type_node, {counter_for(code, named)});
        }
        if (function.route_of(step).pool != POOL_NONE) {
            // Not by an alias, which is not known to take a chain.
            gimple_call_set_fndecl(call, decl_of(step.callee));
            gimple_call_set_chain(call, code.read(storage.handle_for(code, step)));
            update_stmt(call);
        }
    }

    void allocate(const step &step, gcall *call, bool inlined) const
    {
        const site *site = function.sites_of(step);
        if (!function.has_own_bytes(site) && function.route_of(step).pool == POOL_NONE && !options.count)
            return;
        builder code(call);
        tree counter = counter_for(code, site);
        tree block = NULL_TREE;
        if (function.has_own_bytes(site))
            block = from_own_bytes(code, step, call, counter);
        else if (function.route_of(step).pool == POOL_NONE)
            block = from_heap(code, call, counter);
        else if (is_described(call))
            block = from_pool_or_library(code, step, call, counter);
        else
            block = from_pool(code, step, call, counter, inlined);
        replace_statement(call, block);
    }

    pool_request request_for(builder &code, const step &step, tree counter) const
    {
        return {storage.pool_for(code, step), code.read(storage.handle_for(code, step)), counter};
    }

    tree from_pool_or_library(builder &code, const step &step, gcall *call, tree counter) const
    {
        tree block = described_from_pool(code, call, request_for(code, step, counter));
        bool has_size = row_has(described_allocator(gimple_call_fndecl(call)), ROLE_SIZE);
        return has_size
                   ? sized(code, function.sites_of(step), block, granted_size(code, call, step.allocator))
                   : block;
    }

    tree from_own_bytes(builder &code, const step &step, gcall *call, tree counter) const
    {
        const site *site = function.sites_of(step);
        tree block = create_tmp_reg(ptr_type_node, "block");
        tree size = requested_size(code, call, step.allocator);
        auto on_stack = [&](builder &arm) {
            tree address = storage.address_of(arm, site);
            if (has_restrict)
                arm.fence();
            count_served(arm, size, counter);
            initialize(arm, call, step.allocator, address, size);
            arm.assign(block, sized(arm, site, address, size));
        };
        auto on_heap = [&](builder &arm) {
            tree fresh = from_heap(arm, call, counter);
            // GCC may copy the user's code into this arm, and would then warn of unset bytes on paths that
            // it did not tell apart before.
            arm.assign(block, site_is(site, SITE_FORMATTED) || is_fortified ? fresh : arm.opaque(fresh));
        };
        tree fits = boolean_true_node;
        if (!is_slot(&function.place_of(site))) {
            int64_t capacity = function.place_of(site).capacity;
            // A described allocator answers a request for no bytes itself.
            int64_t least = is_described(call) ? 1 : 0;
            tree tested = size_for_tests(code, size, step.length, capacity);
            tested = least ? code.binary(MINUS_EXPR, size_type_node, tested, size_constant(least)) : tested;
            fits = code.binary(LE_EXPR, boolean_type_node, tested, size_constant(capacity - least));
        }
        fits = code.binary(BIT_AND_EXPR, boolean_type_node, storage.has_bytes(code), fits);
        if (integer_onep(fits))
            on_stack(code);
        else
            code.branch(NE_EXPR, fits, boolean_false_node, profile_probability::very_likely(), on_stack,
                        on_heap);
        return block;
    }

    // Tells GCC the block's size, where the program asks for that or a warning depends on it.
    tree sized(builder &code, const site *site, tree address, tree size) const
    {
        return site_is(site, SITE_FORMATTED) || is_fortified ? call_sized(code, address, size) : address;
    }

    tree from_pool(builder &code, const step &step, gcall *call, tree counter, bool inlined) const
    {
        allocator called = step.allocator;
        bool as_asked =
            called == ALLOCATOR_CALLOC || called == ALLOCATOR_REALLOC || called == ALLOCATOR_REALLOCARRAY;
        if (as_asked && !inlined)
            return call_pool(code, called, arguments_of(call), storage.handle_for(code, step), counter);
        tree block = create_tmp_reg(ptr_type_node, "block");
        tree size = requested_size(code, call, called);
        auto fill = [&](builder &arm) { initialize(arm, call, called, block, size); };
        auto by_routine = [&](builder &arm) {
            tree handle = storage.handle_for(arm, step);
            arm.assign(block, as_asked ? call_pool(arm, called, arguments_of(call), handle, counter)
                                       : call_pool(arm, ALLOCATOR_MALLOC, {size}, handle, counter));
            if (called == ALLOCATOR_STRDUP || called == ALLOCATOR_STRNDUP)
                arm.branch(NE_EXPR, block, null_pointer_node, profile_probability::very_likely(), fill);
        };
        if (!inlined) {
            by_routine(code);
            return block;
        }
        auto served = [&](builder &arm, tree taken) {
            if (has_restrict)
                arm.fence();
            arm.assign(block, taken);
            fill(arm);
        };
        tree permitted = storage.is_permitted(code, function.route_of(step).permits[0]);
        tree pool = storage.pool_for(code, step);
        take_inline(code, pool, size_for_tests(code, size, step.length, options.max_slot), permitted, served,
                    [&](builder &arm) {
                        if (called == ALLOCATOR_MALLOC)
                            arm.assign(block, take_elsewhere(arm, pool, size, permitted));
                        else
                            by_routine(arm);
                    });
        return block;
    }

    void move(const step &step, gcall *call) const
    {
        tree from = gimple_call_arg(call, 0);
        tree size = gimple_call_arg(call, 1);
        tree block = create_tmp_reg(ptr_type_node, "block");
        const site *first = step.released.count ? &function.summary.sites.at[step.released.at[0]] : nullptr;
        // Scalars count at their own site, even where the move counts at the caller's.
        auto first_counter = [&](builder &code) {
            return TREE_CODE(from) == ADDR_EXPR ? own_counter(function.sites_of(step))
                                                : counter_for(code, first);
        };
        auto copy = [&](builder &code) {
            tree counter = counter_for(code, function.sites_of(step));
            // Even a malloc that succeeds may set errno, and the program has no call here.
            tree error = errno_variable(code);
            tree saved = code.read(error);
            bool asks_pool =
                function.route_of(step).pool != POOL_NONE && function.route_of(step).permits[0].granted;
            if (tree *allocator = unit->movers.get(call))
                code.assign(block, described_block(code, *allocator, size,
                                                   asks_pool ? request_for(code, step, counter)
                                                             : pool_request{NULL_TREE, NULL_TREE, counter}));
            else if (asks_pool)
                code.assign(block, call_pool(code, ALLOCATOR_MALLOC, {size}, storage.handle_for(code, step),
                                             counter));
            else
                code.assign(block, call_heap(code, builtin_decl_explicit(BUILT_IN_MALLOC), {size}, counter));
            code.branch(NE_EXPR, block, null_pointer_node, profile_probability::very_likely(),
                        [&](builder &arm) {
                            arm.assign(error, saved);
                            copy_block(arm, block, from, size);
                            if (counter)
                                call_runtime(arm, "take_back", void_type_node, {size, first_counter(arm)});
                        });
        };
        builder code(call);
        // A block that became scalars arrives in a temporary. One that is on the heap already stays.
        if (TREE_CODE(from) == ADDR_EXPR) {
            copy(code);
        } else {
            // A debugger would go on showing the block's first place.
            if (TREE_CODE(from) == SSA_NAME)
                reset_debug_uses(SSA_NAME_DEF_STMT(from));
            // GCC must not think that the stack address can come out.
            code.assign(block, code.opaque(from));
            if (first && function.has_own_bytes(first))
                code.branch(NE_EXPR, from, null_pointer_node, profile_probability::very_likely(),
                            [&](builder &arm) {
                                arm.branch(NE_EXPR, storage.is_in_own_bytes(arm, from, {first}),
                                           boolean_false_node, profile_probability::very_likely(), copy);
                            });
            else if (first && function.place_of(first).storage == STORAGE_POOL)
                if_in_pool(code, storage.pool_for(code, step), from, [&](builder &arm) {
                    copy(arm);
                    arm.branch(NE_EXPR, block, null_pointer_node, profile_probability::very_likely(),
                               [&](builder &moved) {
                                   call_pool(moved, ALLOCATOR_FREE, {from}, storage.handle_for(moved, step),
                                             NULL_TREE);
                               });
                });
        }
        replace_statement(call, block);
    }

    void release(const step &step, gcall *call, bool inlined) const
    {
        std::vector<const site *> own;
        bool elsewhere = step.releases_outside || step.releases_unknown;
        EACH (index, step.released) {
            const site *site = &function.summary.sites.at[*index];
            if (function.has_own_bytes(site))
                own.push_back(site);
            elsewhere |= !is_slot(&function.place_of(site)) || function.plan.checked;
        }
        if (own.empty() && function.route_of(step).pool == POOL_NONE)
            return;
        builder code(call);
        if (elsewhere)
            release_unless(code, step, call, own, inlined);
        remove_statement(call);
    }

    void release_unless(builder &code, const step &step, gcall *call, const std::vector<const site *> &own,
                        bool inlined) const
    {
        tree block = freed_argument(call);
        auto to_heap = [&](builder &arm) { free_again(arm, call, arm.opaque(block)); };
        auto to_pool = [&](builder &arm) {
            call_pool(arm, ALLOCATOR_FREE, {end_contents(arm, block)}, storage.handle_for(arm, step),
                      NULL_TREE);
        };
        if (!own.empty()) {
            code.branch(EQ_EXPR, storage.is_in_own_bytes(code, block, own), boolean_false_node,
                        profile_probability::unlikely(),
                        [&](builder &arm) { release_unless(arm, step, call, {}, inlined); });
        } else if (function.route_of(step).pool == POOL_NONE) {
            to_heap(code);
        } else if (inlined) {
            // A library may still read a block that it frees.
            block = is_described(call) ? code.opaque(block) : end_contents(code, block);
            release_inline(code, storage.pool_for(code, step), block, to_heap);
        } else if (is_described(call)) {
            code.branch(NE_EXPR, is_in_pool(code, storage.pool_for(code, step), block), size_constant(0),
                        profile_probability::very_likely(), to_pool, to_heap);
        } else {
            to_pool(code);
        }
    }
};

} // namespace

void rewrite_steps(const planned &function, tree received)
{
    step_rewriter(function, received).run();
}
