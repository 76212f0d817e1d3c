#include "storage.h"

#include "anchor.h"
#include "pool_access.h"
#include "routines.h"

extern "C" {
#include "../../runtime/pool.h"
#include "../core/components.h"
#include "../core/frame.h"
}

namespace
{

bool restores_stack(gimple *statement)
{
    return gimple_call_builtin_p(statement, BUILT_IN_STACK_RESTORE);
}

bool is_return(gimple *statement)
{
    return is_a<greturn *>(statement);
}

// GCC would give the frame to a last callee that only compares the addresses, and it could meet them again.
bool lends_bytes(const ir_function *function)
{
    EACH (site, function->sites)
        if (site->state == STATE_ARG_ESCAPE && (site->home == HOME_POOL || site_has_own_bytes(site)))
            return true;
    return false;
}

// Not GCC's loops, which miss a cycle with two entries.
std::vector<bool> blocks_in_cycles()
{
    std::vector<index_list> successors(last_basic_block_for_fn(cfun));
    basic_block block = nullptr;
    FOR_EACH_BB_FN (block, cfun)
        for (unsigned i = 0; i < EDGE_COUNT(block->succs); i++)
            PUSH(successors[block->index], EDGE_SUCC(block, i)->dest->index);
    components found =
        components_find(successors.data(), successors.size(), [](const void *lists, uint32_t index) {
            return static_cast<const index_list *>(lists) + index;
        });
    std::vector<bool> in_cycle(found.in_cycle, found.in_cycle + successors.size());
    components_clear(&found);
    for (index_list &list : successors)
        CLEAR(list);
    return in_cycle;
}

tree new_pointer(builder &code, const char *name, tree initial)
{
    tree variable = create_tmp_reg(ptr_type_node, name);
    code.assign(variable, initial);
    return variable;
}

tree clear_low_bits(builder &code, tree pointer, int64_t alignment)
{
    return code.binary(BIT_AND_EXPR, ptr_type_node, pointer, build_int_cst(ptr_type_node, -alignment));
}

tree allocate_aligned(builder &code, int64_t bytes, int64_t alignment)
{
    int64_t padding = alignment - POOL_ALIGNMENT;
    tree start =
        code.call(builtin_decl_explicit(BUILT_IN_ALLOCA), {size_constant(larger(bytes, 1) + padding)});
    // So that -Walloca does not take it for the user's.
    gimple_call_set_alloca_for_var(as_a<gcall *>(SSA_NAME_DEF_STMT(start)), true);
    return padding ? clear_low_bits(code, code.offset(start, size_constant(padding)), alignment) : start;
}

} // namespace

frame_storage::frame_storage(const ir_function *function, tree received)
    : function(function), received(received),
      prologue(split_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)))), addresses(function->sites.count),
      variables(function->sites.count)
{
    basic_block opening = function->frame.bytes ? opening_block() : nullptr;
    builder start = entry();
    if (received) {
        shared_pool = new_pointer(start, "shared", clear_low_bits(start, received, POOL_ALIGNMENT));
        permits = new_pointer(start, "permits", received);
    }
    if (!opening)
        return;
    note_frame_bytes(cfun->decl, function->frame.bytes);
    if (function->frame.pool_bytes)
        own_pool = new_pointer(start, "pool", no_pool());
    if (function->frame.pool_bytes && function->hook_tables.count) {
        hooks_hold = create_tmp_reg(size_type_node, "hooks_hold");
        start.assign(hooks_hold, size_constant(0));
    }
    for (uint32_t i = 0; i < function->sites.count; i++)
        if (function->frame.checked && site_has_own_bytes(&function->sites.at[i]))
            addresses[i] = new_pointer(start, "slot", null_pointer_node);
    builder code(opening, UNKNOWN_LOCATION);
    open(code);
    if (!function->frame.checked && lends_bytes(function))
        for (gimple *statement : statements_where(is_return))
            builder(statement).barrier();
}

builder frame_storage::entry() const
{
    return {prologue, UNKNOWN_LOCATION};
}

// As late as still serves every site, so that an early return pays nothing; but never where it would run
// twice.
basic_block frame_storage::opening_block() const
{
    basic_block first = split_edge(single_succ_edge(prologue));
    if (!statements_where(restores_stack).empty())
        return first;
    basic_block block = nullptr;
    calculate_dominance_info(CDI_DOMINATORS);
    EACH (site, function->sites)
        if (site->home == HOME_POOL || site_has_own_bytes(site)) {
            basic_block needs = gimple_bb(statement_of(*site_op(function, site)));
            block = block ? nearest_common_dominator(CDI_DOMINATORS, block, needs) : needs;
        }
    std::vector<bool> in_cycle = blocks_in_cycles();
    while (block && in_cycle[block->index])
        block = get_immediate_dominator(CDI_DOMINATORS, block);
    free_dominance_info(CDI_DOMINATORS);
    return block;
}

void frame_storage::open(builder &code)
{
    bool only_shares = received != NULL_TREE;
    EACH (site, function->sites)
        only_shares &= !site_has_own_bytes(site) && (site->home != HOME_POOL || site->shared);
    if (hooks_hold)
        check_hooks(code);
    auto take = [&](builder &arm) { function->frame.checked ? open_checked(arm) : take_bytes(arm, false); };
    if (!only_shares)
        take(code);
    if (received && own_pool)
        code.branch(EQ_EXPR, shared_pool, no_pool(), profile_probability::even(), [&](builder &arm) {
            if (only_shares)
                take(arm);
            arm.assign(shared_pool, own_pool);
            // A caller that was refused its pool still sets bits, and those are not for this frame's.
            arm.assign(permits, null_pointer_node);
        });
}

void frame_storage::open_checked(builder &code)
{
    const int64_t untouched = 1;
    tree outer = create_tmp_reg(size_type_node, "outer");
    entry().assign(outer, size_constant(untouched));
    tree here = code.convert(size_type_node, code.call(builtin_decl_explicit(BUILT_IN_STACK_SAVE), {}));
    tree found = code.read(anchor());
    tree top = code.binary(MAX_EXPR, size_type_node, found, here);
    tree depth = code.binary(MINUS_EXPR, size_type_node, top, here);
    int64_t deepest = larger(0, half_budget(&options) - function->frame.bytes);
    code.assign(outer, found);
    code.assign(anchor(), top);
    code.branch(LE_EXPR, depth, size_constant(deepest), profile_probability::very_likely(),
                [&](builder &arm) { take_bytes(arm, true); });
    for (gimple *statement : statements_where(is_return))
        builder(statement).branch(NE_EXPR, outer, size_constant(untouched), profile_probability::likely(),
                                  [&](builder &arm) { arm.assign(anchor(), outer); });
}

void frame_storage::take_bytes(builder &code, bool dynamically)
{
    for (uint32_t i = 0; i < function->sites.count; i++) {
        const site *site = &function->sites.at[i];
        if (!site_has_own_bytes(site))
            continue;
        unsigned alignment = site_op(function, site)->number;
        if (dynamically) {
            code.assign(addresses[i], allocate_aligned(code, site->capacity, alignment));
        } else {
            variables[i] = new_bytes(site->capacity, alignment, "unheap_slot");
            addresses[i] = build_fold_addr_expr(variables[i]);
        }
    }
    if (int64_t bytes = function->frame.pool_bytes) {
        code.assign(own_pool, dynamically
                                  ? allocate_aligned(code, bytes, POOL_ALIGNMENT)
                                  : build_fold_addr_expr(new_bytes(bytes, POOL_ALIGNMENT, "unheap_pool")));
        start_pool(code, own_pool, bytes);
        if (std::any_of(function->steps.at, function->steps.at + function->steps.count,
                        [](const step &step) { return step.tears_down; }))
            mark_whole(code, own_pool);
    }
}

void frame_storage::check_hooks(builder &code) const
{
    tree all = boolean_true_node;
    EACH (table, function->hook_tables)
        EACH (entry, (*table)->entries) {
            tree initial = build_fold_addr_expr(node_of(entry->function)->decl);
            tree hook =
                memory_at(TREE_TYPE(initial), build_fold_addr_expr(static_cast<tree>((*table)->handle)),
                          entry->offset, false);
            all = code.binary(BIT_AND_EXPR, boolean_type_node,
                              code.binary(EQ_EXPR, boolean_type_node, hook, initial), all);
        }
    code.assign(hooks_hold, code.convert(size_type_node, all));
}

tree frame_storage::address_of(const site *site) const
{
    return addresses[site - function->sites.at];
}

tree frame_storage::variable_of(const site *site) const
{
    return variables[site - function->sites.at];
}

tree frame_storage::pool_for(const step &step) const
{
    tree pool = step.pool == POOL_SHARED ? shared_pool : own_pool;
    return pool ? pool : no_pool();
}

tree frame_storage::is_permitted(builder &code, const permit &permit) const
{
    tree result = size_constant(permit.granted);
    if (permit.granted && permit.needs_hooks && hooks_hold)
        result = code.read(hooks_hold);
    for (int bit = 0; permit.granted && bit < PERMIT_BITS; bit++)
        if (permit.needs_bits >> bit & 1) {
            tree moved = code.binary(RSHIFT_EXPR, size_type_node, code.convert(size_type_node, permits),
                                     build_int_cst(integer_type_node, bit));
            result = code.binary(BIT_AND_EXPR, size_type_node, moved, result);
        }
    return result;
}

tree frame_storage::handle_for(builder &code, const step &step) const
{
    // A callee ignores the bits of kinds that it never offers, so most handles can be passed on as they came.
    bool unchanged = step.pool == POOL_SHARED && !own_pool;
    for (uint32_t i = 0; i < step.site_count; i++) {
        const site &site = step_sites(function, &step)[i];
        const permit &permit = step.permits[site.kind.permit];
        unchanged &= (step.op.kind == IR_CALL && !site.offered) ||
                     (permit.granted && permit.needs_bits == 1U << site.kind.permit);
    }
    if (unchanged)
        return received;
    tree bits = size_constant(0);
    for (int bit = 0; bit < PERMIT_BITS; bit++)
        if (step.permits[bit].granted) {
            tree permitted = is_permitted(code, step.permits[bit]);
            bits = code.binary(
                BIT_IOR_EXPR, size_type_node,
                code.binary(LSHIFT_EXPR, size_type_node, permitted, build_int_cst(integer_type_node, bit)),
                bits);
        }
    return code.offset(pool_for(step), bits);
}
