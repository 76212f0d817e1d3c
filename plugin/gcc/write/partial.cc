// Splits a site at the points where its block escapes. Two variables follow the block: `current`, which
// every use now goes through, and `moved`, which is NULL until the block has left its first home.
#include "request.h"
#include "routines.h"

namespace
{

tree sized_marker()
{
    tree &decl = declared(sized_marker_symbol);
    if (!decl) {
        decl = build_fn_decl(sized_marker_symbol, build_function_type_list(ptr_type_node, ptr_type_node,
                                                                           size_type_node, NULL_TREE));
        TREE_READONLY(decl) = 1;
    }
    return decl;
}

struct point {
    basic_block bb;
    edge way; // Or null, for the start of the bb.
    bool follows_test;
    location_t location;
};

// Editing one site renumbers nothing, but splits bbs; so all sites are looked up first.
struct split {
    gcall *call;
    allocator called;
    edge fails; // The way to the program's handler, if it has one.
    std::vector<point> points;
    std::vector<std::pair<tree, int64_t>> names;
    std::vector<tree> cursors;
    const site_name *name;
    basic_block handler;
    tree size; // If it is a constant.
};

// A merge has no place of its own in the source, but the value that reaches it by WAY may.
location_t location_of(gimple *escape, edge way)
{
    gphi *merge = dyn_cast<gphi *>(escape);
    location_t location = merge && way && way->dest == gimple_bb(merge)
                              ? gimple_phi_arg_location_from_edge(merge, way)
                              : gimple_location(escape);
    return LOCATION_LOCUS(location) == UNKNOWN_LOCATION ? UNKNOWN_LOCATION : location;
}

edge edge_between(uint32_t from, uint32_t to)
{
    return find_edge(BASIC_BLOCK_FOR_FN(cfun, from), BASIC_BLOCK_FOR_FN(cfun, to));
}

split look_up(const ir_body &body, const partial_plan &plan)
{
    const ir_op &op = body.ops.at[plan.op];
    split found = {};
    found.call = as_a<gcall *>(statement_of(op.statement));
    found.called = op.allocator;
    found.fails = plan.test ? edge_between(plan.test, plan.handler) : nullptr;
    found.name = static_cast<const site_name *>(arena_copy(&plan.name, sizeof plan.name));
    found.size = extent_is_exact(op.length) ? size_constant(op.length.low) : NULL_TREE;
    EACH (at, plan.points) {
        edge way = at->from == AT_START ? nullptr : edge_between(at->from, at->bb);
        location_t location = location_of(statement_of(at->escape), way);
        found.points.push_back({BASIC_BLOCK_FOR_FN(cfun, at->bb), way, at->follows_test,
                                location ? location : gimple_location(found.call)});
    }
    EACH (name, plan.names)
        if (tree pointer = name_of_value(body.function, name->value))
            found.names.emplace_back(pointer, name->offset);
    // One without a name lives within a statement, whose base follows the block anyway.
    EACH (cursor, plan.cursors)
        if (tree pointer = name_of_value(body.function, *cursor))
            found.cursors.push_back(pointer);
    return found;
}

// Makes every use of NAME, but for KEPT, one of CURRENT plus OFFSET.
void follow_current(tree name, tree offset, tree current, const gimple *kept = nullptr)
{
    std::vector<gimple *> users;
    imm_use_iterator iterator;
    gimple *found = nullptr;
    FOR_EACH_IMM_USE_STMT (found, iterator, name)
        if (!is_gimple_debug(found) && found != kept)
            users.push_back(found);
    for (gimple *user : users) {
        if (gphi *phi = dyn_cast<gphi *>(user)) {
            for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
                if (gimple_phi_arg_def(phi, i) == name) {
                    builder code = builder::on_edge(gimple_phi_arg_edge(phi, i), UNKNOWN_LOCATION);
                    tree value = code.convert(TREE_TYPE(name), code.offset(current, offset));
                    SET_USE(PHI_ARG_DEF_PTR_FROM_EDGE(phi, single_succ_edge(code.bb())), value);
                }
            continue;
        }
        builder code(user);
        tree value = code.convert(TREE_TYPE(name), code.offset(current, offset));
        use_operand_p use = nullptr;
        ssa_op_iter operands;
        FOR_EACH_SSA_USE_OPERAND(use, user, operands, SSA_OP_USE)
        if (USE_FROM_PTR(use) == name)
            SET_USE(use, value);
        update_stmt(user);
    }
}

void apply(split &site, bool is_fortified)
{
    tree first = gimple_call_lhs(site.call);
    tree current = create_tmp_reg(ptr_type_node, "current");
    tree moved = create_tmp_reg(ptr_type_node, "moved");
    for (auto &name : site.names)
        follow_current(name.first, size_constant(name.second), current);
    for (tree cursor : site.cursors) {
        gimple *definition = SSA_NAME_DEF_STMT(cursor);
        builder code = is_a<gphi *>(definition) ? builder(gimple_bb(definition), UNKNOWN_LOCATION)
                                                : builder::after(definition);
        tree offset = code.binary(POINTER_DIFF_EXPR, ptrdiff_type_node, cursor, current);
        follow_current(cursor, offset, current, SSA_NAME_DEF_STMT(offset));
    }
    builder before(site.call);
    tree size = site.size ? site.size : granted_size(before, site.call, site.called);
    builder start = builder::after(site.call);
    start.assign(current, first);
    start.assign(moved, null_pointer_node);
    for (const point &at : site.points) {
        builder code(at.bb, at.location);
        code.branch(EQ_EXPR, moved, null_pointer_node, profile_probability::very_likely(),
                    [&](builder &move) {
                        tree block = move.call(move_marker(), {first, size});
                        unit->kept_names.put(SSA_NAME_DEF_STMT(block), site.name);
                        if (described_allocator(gimple_call_fndecl(site.call)))
                            unit->movers.put(SSA_NAME_DEF_STMT(block), gimple_call_fndecl(site.call));
                        move.assign(moved, block);
                        // A handler that is shared with other errors may look at the pointer.
                        move.assign(current, block);
                        move.branch(EQ_EXPR, block, null_pointer_node, profile_probability::very_unlikely(),
                                    [&](builder &failed) {
                                        if (at.follows_test)
                                            failed.end_in(site.handler);
                                        else
                                            failed.branch(NE_EXPR, first, null_pointer_node,
                                                          profile_probability::likely(),
                                                          [&](builder &lost) { lost.end_in(nullptr); });
                                    });
                    });
        // _FORTIFY_SOURCE must know the size of the block in its new place too.
        code.assign(current, is_fortified ? code.call(sized_marker(), {moved, size}) : moved);
    }
}

} // namespace

void write_splits(const ir_body &body, const partial_plans &plans)
{
    function_scope scope(body.function);
    std::vector<split> sites;
    std::map<edge, basic_block> own_bbs;
    EACH (plan, plans.splits) {
        sites.push_back(look_up(body, *plan));
        unit->kept_names.put(sites.back().call, sites.back().name);
    }
    // Each point, and each way to a handler, gets a bb of its own that later splits leave in place.
    auto bb_on = [&](edge way) {
        basic_block &bb = own_bbs[way];
        return bb ? bb : bb = split_edge(way);
    };
    for (split &site : sites) {
        for (point &at : site.points)
            at.bb = at.way ? bb_on(at.way) : at.bb;
        site.handler = site.fails ? bb_on(site.fails) : nullptr;
    }
    bool is_fortified = !statements_where(is_object_size).empty();
    for (split &site : sites)
        apply(site, is_fortified);
    finish_edits();
}
