#include "storage.h"

#include "anchor.h"
#include "pool_access.h"
#include "routines.h"
#include "stack_bytes.h"
#include "warnings.h"

#include "../../../runtime/pool/pool.h"

namespace
{

// Linux maps nothing below this, by default.
const int64_t lowest_address = 65536;

// A pool that shrinks does so by these steps. Frames differ by a few words from one build to another, as
// under `count`, and that should seldom change which requests fit. A guess.
const int64_t share_grain = 256;

// GCC makes a tail call of a callee that only compares the addresses it is given. That callee would then
// reuse this frame, and its own variables could have those addresses.
bool lends_bytes(const planned &function)
{
    EACH (site, function.summary.sites)
        if (site->state == STATE_ARG_ESCAPE &&
            (function.place_of(site).storage == STORAGE_POOL || function.has_own_bytes(site)))
            return true;
    return false;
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

const int handle_bits = 64;

tree place_of_permit(int permit)
{
    return build_int_cst(integer_type_node,
                         permit < LOW_PERMITS ? permit : handle_bits - PERMIT_BITS + permit);
}

tree pool_in(builder &code, tree handle, bool has_high_permits)
{
    uint64_t address_bits = has_high_permits ? UINT64_MAX >> (PERMIT_BITS - LOW_PERMITS) : UINT64_MAX;
    return code.binary(BIT_AND_EXPR, ptr_type_node, handle,
                       build_int_cstu(ptr_type_node, address_bits & -uint64_t{POOL_ALIGNMENT}));
}

int64_t padded(int64_t bytes)
{
    return ROUND_UP(larger(bytes, 1), int64_t{POOL_ALIGNMENT});
}

} // namespace

frame_storage::frame_storage(const planned &function, tree received)
    : function(function), received(received),
      prologue(split_edge(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)))),
      offsets(function.summary.sites.count), slots(function.summary.sites.count)
{
    openings places =
        function.plan.checked || function.plan.pool_bytes ? find_openings(function, prologue) : openings{};
    builder start = entry();
    if (received)
        permits = new_pointer(start, "permits", received);
    if (received && function.plan.pool_bytes) {
        shared_pool = new_pointer(start, "shared", pool_in(start, received, function.has_high_permits));
    }
    if (!function.plan.bytes)
        return;
    note_frame_bytes(cfun->decl);
    lay_out(start);
    // A frame that was refused and tries again may have blocks on the heap already.
    starts_whole = places.at_most_once || !checked_bytes;
    for (basic_block bb : places.blocks) {
        builder code(bb, UNKNOWN_LOCATION);
        if (places.at_most_once)
            open(code);
        else
            code.branch(EQ_EXPR, checked_bytes ? checked_bytes : own_pool,
                        checked_bytes ? null_pointer_node : no_pool(), profile_probability::even(),
                        [&](builder &arm) { open(arm); });
    }
    // A recursion must not become a loop either, whose unrolled turns would each get fixed bytes.
    if (!checked_bytes && (lends_bytes(function) || function.is_reentrant()))
        for (gimple *statement : statements_where(is_return))
            builder(statement).barrier();
}

bool frame_storage::tracks_wholeness() const
{
    // An older libunheap does not.
    return starts_whole && !options.count;
}

builder frame_storage::entry() const
{
    return {prologue, UNKNOWN_LOCATION};
}

void frame_storage::lay_out(builder &start)
{
    if (function.plan.checked)
        checked_bytes = new_pointer(start, "bytes", null_pointer_node);
    if (function.plan.pool_bytes)
        own_pool = new_pointer(start, "pool", no_pool());
    if (function.plan.pool_bytes && !checked_bytes)
        fixed_pool = take_fixed(start, function.plan.pool_bytes);
    if (function.plan.pool_bytes && function.summary.hook_tables.count) {
        hooks_hold = create_tmp_reg(size_type_node, "hooks_hold");
        // On entry, before the function can have read a hook or called one that takes itself out.
        check_hooks(start);
    }
    for (uint32_t i = 0; i < function.summary.sites.count; i++) {
        const site *site = &function.summary.sites.at[i];
        if (!function.has_own_bytes(site))
            continue;
        unsigned alignment = function.step_of(site).alignment;
        offsets[i] = slots_end;
        slots_end += padded(function.place_of(site).capacity) + alignment - POOL_ALIGNMENT;
        if (!checked_bytes)
            slots[i] = take_fixed(start, function.place_of(site).capacity + alignment - POOL_ALIGNMENT);
    }
}

void frame_storage::open(builder &code)
{
    bool only_shares = received != NULL_TREE;
    EACH (site, function.summary.sites)
        only_shares &= !function.has_own_bytes(site) &&
                       (function.place_of(site).storage != STORAGE_POOL || function.plan_of(site).shared);
    auto take = [&](builder &arm) {
        if (checked_bytes)
            open_checked(arm);
        else
            open_pool(arm, fixed_pool, size_constant(function.plan.pool_bytes));
    };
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

// A frame that is refused keeps only two words, so that it stays about as small as it was.
void frame_storage::open_checked(builder &code)
{
    int64_t staying = function.plan.staying_bytes;
    tree bottom = code.convert(size_type_node, code.call(builtin_decl_explicit(BUILT_IN_STACK_SAVE), {}));
    tree here = code.binary(PLUS_EXPR, size_type_node, bottom, size_constant(staying));
    tree word = anchor(code);
    tree outer = code.read(word);
    tree top = code.binary(MAX_EXPR, size_type_node, outer, here);
    tree depth = code.binary(MINUS_EXPR, size_type_node, top, here);
    int64_t least_pool = function.plan.least_pool_bytes;
    int64_t room = half_budget(&options) - staying - (function.plan.bytes - function.plan.pool_bytes);
    auto take = [&](builder &arm) {
        tree pool_bytes = size_constant(function.plan.pool_bytes);
        if (least_pool < function.plan.pool_bytes) {
            tree left = arm.binary(MINUS_EXPR, size_type_node, size_constant(room), depth);
            tree share = arm.binary(BIT_AND_EXPR, size_type_node,
                                    arm.binary(RSHIFT_EXPR, size_type_node, left, integer_one_node),
                                    size_constant(-share_grain));
            share = arm.binary(MIN_EXPR, size_type_node,
                               arm.binary(MAX_EXPR, size_type_node, share, size_constant(least_pool)),
                               pool_bytes);
            pool_bytes = arm.select(depth, share, pool_bytes);
        }
        tree bytes = take_stack(
            arm, arm.binary(PLUS_EXPR, size_type_node, pool_bytes, size_constant(slots_end)), outer);
        arm.assign(checked_bytes, bytes);
        arm.assign(unshare_expr(word), top);
        if (own_pool)
            open_pool(arm, arm.offset(bytes, size_constant(slots_end)), pool_bytes);
    };
    code.branch(LE_EXPR, depth, size_constant(larger(0, room - least_pool)),
                profile_probability::very_likely(), take);
}

void frame_storage::open_pool(builder &code, tree address, tree bytes)
{
    code.assign(own_pool, address);
    start_pool(code, own_pool, bytes);
}

void frame_storage::check_hooks(builder &code) const
{
    tree all = boolean_true_node;
    EACH (table, function.summary.hook_tables)
        EACH (entry, function.table(*table).entries) {
            if (!entry->function && !entry->table)
                continue;
            tree initial = entry->function ? build_fold_addr_expr(decl_of(entry->function))
                                           : code.offset(build_fold_addr_expr(unit->tables[entry->table]),
                                                         size_constant(entry->table_offset));
            tree hook = memory_at(TREE_TYPE(initial), build_fold_addr_expr(unit->tables[*table]),
                                  entry->offset, false);
            all = code.binary(BIT_AND_EXPR, boolean_type_node,
                              code.binary(EQ_EXPR, boolean_type_node, hook, initial), all);
        }
    code.assign(hooks_hold, code.convert(size_type_node, all));
}

tree frame_storage::has_bytes(builder &code) const
{
    if (!checked_bytes)
        return boolean_true_node;
    // Or GCC would copy the code from the check to here, and keep the values of both copies in the frame.
    return code.binary(NE_EXPR, boolean_type_node, code.opaque(checked_bytes), null_pointer_node);
}

tree frame_storage::address_of(builder &code, const site *site) const
{
    int64_t alignment = function.step_of(site).alignment;
    int64_t padding = alignment - POOL_ALIGNMENT;
    size_t index = site - function.summary.sites.at;
    tree address = checked_bytes ? code.offset(checked_bytes, size_constant(offsets[index] + padding))
                                 : code.offset(slots[index], size_constant(padding));
    return alignment > POOL_ALIGNMENT ? clear_low_bits(code, address, alignment) : address;
}

// With checked bytes, one test serves all sites, and keeps no address of theirs alive.
tree frame_storage::is_in_own_bytes(builder &code, tree block, const std::vector<const site *> &sites) const
{
    if (checked_bytes) {
        tree distance = code.binary(MINUS_EXPR, size_type_node, code.convert(size_type_node, block),
                                    code.convert(size_type_node, checked_bytes));
        tree is_near = code.binary(LT_EXPR, boolean_type_node, distance, size_constant(slots_end));
        // With no bytes, the distance is from NULL.
        return slots_end <= lowest_address
                   ? is_near
                   : code.binary(BIT_AND_EXPR, boolean_type_node, is_near, has_bytes(code));
    }
    tree any = NULL_TREE;
    for (const site *site : sites) {
        tree same = code.binary(EQ_EXPR, boolean_type_node, block, address_of(code, site));
        any = any ? code.binary(BIT_IOR_EXPR, boolean_type_node, any, same) : same;
    }
    return any;
}

tree frame_storage::pool_for(builder &code, const step &step) const
{
    // Only where it is needed, so that the other paths keep one value and not two.
    if (function.route_of(step).pool == POOL_SHARED && received && !shared_pool)
        return pool_in(code, code.opaque(received), function.has_high_permits);
    tree pool = function.route_of(step).pool == POOL_SHARED ? shared_pool : own_pool;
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
                                     place_of_permit(bit));
            result = code.binary(BIT_AND_EXPR, size_type_node, moved, result);
        }
    return result;
}

tree frame_storage::handle_for(builder &code, const step &step) const
{
    // A callee ignores the bits of kinds that it never offers, so most handles can be passed on as they came.
    bool unchanged = function.route_of(step).pool == POOL_SHARED && !own_pool &&
                     (step.code == IR_CALL || !function.has_high_permits);
    for (uint32_t i = 0; i < step.site_count; i++) {
        const site &site = function.sites_of(step)[i];
        const permit &permit = function.route_of(step).permits[site.permit];
        unchanged &= (step.code == IR_CALL && !site_is(&site, SITE_OFFERED)) ||
                     (permit.granted && permit.needs_bits == 1U << site.permit);
    }
    if (unchanged)
        return received;
    tree bits = size_constant(0);
    for (int bit = 0; bit < PERMIT_BITS; bit++)
        if (function.route_of(step).permits[bit].granted) {
            tree permitted = is_permitted(code, function.route_of(step).permits[bit]);
            bits =
                code.binary(BIT_IOR_EXPR, size_type_node,
                            code.binary(LSHIFT_EXPR, size_type_node, permitted, place_of_permit(bit)), bits);
        }
    // GCC must not see an address that far from its object.
    return code.offset(function.has_high_permits ? code.opaque(pool_for(code, step)) : pool_for(code, step),
                       bits);
}
