// Each root gets a nameless variable that exists only in the debug information. It is made of pieces, as a
// structure is after GCC's SRA, and the user's pointers become DWARF's implicit pointers to it.
//
// That variable stands for whichever block the root names now. So a pointer is reset when the root takes
// another block, and the pieces are reset when their block lives on elsewhere.
#include "debug_web.h"

namespace
{

const char shown_block_name[] = "unheap.block";
// GCC tracks no piece beyond a variable's first 256 bits.
const int64_t tracked_bytes = 32;
// A guess. Past it a pointer is reset, though it may not need to be.
const int longest_search = 4096;

gimple *new_bind(tree variable, tree value)
{
    return gimple_build_debug_bind(variable, value, nullptr);
}

void reset(builder &code, const std::vector<tree> &variables)
{
    for (tree variable : variables)
        code.emit(new_bind(variable, NULL_TREE));
}

std::vector<gimple *> binds_that_use(tree name)
{
    std::vector<gimple *> binds;
    imm_use_iterator iterator;
    gimple *user = nullptr;
    FOR_EACH_IMM_USE_STMT (user, iterator, name)
        if (gimple_debug_bind_p(user))
            binds.push_back(user);
    return binds;
}

// The SSA name that VALUE is a constant away from, or null. The constant is added to *OFFSET.
tree base_pointer(tree value, int64_t *offset)
{
    if (!value || !POINTER_TYPE_P(TREE_TYPE(value)))
        return NULL_TREE;
    if (CONVERT_EXPR_P(value))
        return base_pointer(TREE_OPERAND(value, 0), offset);
    if (TREE_CODE(value) == ADDR_EXPR) {
        poly_int64 within = 0;
        value = get_addr_base_and_unit_offset(TREE_OPERAND(value, 0), &within);
        if (!value || TREE_CODE(value) != MEM_REF)
            return NULL_TREE;
        *offset += within.to_constant();
    } else if (TREE_CODE(value) != POINTER_PLUS_EXPR) {
        return TREE_CODE(value) == SSA_NAME ? value : NULL_TREE;
    }
    if (TREE_CODE(TREE_OPERAND(value, 1)) != INTEGER_CST)
        return NULL_TREE;
    *offset += int_cst_value(TREE_OPERAND(value, 1));
    return base_pointer(TREE_OPERAND(value, 0), offset);
}

// The current function's, by what they bind.
std::map<tree, std::vector<gimple *>> all_binds()
{
    std::map<tree, std::vector<gimple *>> binds;
    basic_block bb = nullptr;
    FOR_EACH_BB_FN (bb, cfun)
        for (gimple_stmt_iterator at = gsi_start_bb(bb); !gsi_end_p(at); gsi_next(&at))
            if (gimple_debug_bind_p(gsi_stmt(at)))
                binds[gimple_debug_bind_get_var(gsi_stmt(at))].push_back(gsi_stmt(at));
    return binds;
}

// Whether one of BINDS may be the last for VARIABLE when control comes to STATEMENT.
bool reaches(const std::set<gimple *> &binds, tree variable, gimple *statement)
{
    std::vector<gimple_stmt_iterator> pending;
    auto_bitmap seen;
    auto go_on_above = [&](basic_block bb) {
        for (edge way : *bb->preds)
            if (way->src->index != ENTRY_BLOCK && bitmap_set_bit(seen, way->src->index))
                pending.push_back(gsi_last_bb(way->src));
    };
    if (is_a<gphi *>(statement))
        go_on_above(gimple_bb(statement));
    else
        pending.push_back(gsi_for_stmt(statement));
    for (int steps = 0; !pending.empty(); steps++) {
        gimple_stmt_iterator at = pending.back();
        pending.pop_back();
        if (steps > longest_search || binds.count(gsi_stmt(at)))
            return true;
        if (gsi_end_p(at)) {
            go_on_above(gsi_bb(at));
        } else if (!gimple_debug_bind_p(gsi_stmt(at)) ||
                   gimple_debug_bind_get_var(gsi_stmt(at)) != variable) {
            gsi_prev(&at);
            pending.push_back(at);
        }
    }
    return false;
}

tree new_nameless(const char *label, tree type)
{
    tree variable = build_decl(UNKNOWN_LOCATION, VAR_DECL, get_identifier(label), type);
    DECL_ARTIFICIAL(variable) = DECL_NAMELESS(variable) = 1;
    DECL_CONTEXT(variable) = cfun->decl;
    silence(variable);
    return variable;
}

// A clone's or an inlined copy of a variable takes its type from the original's entry, and these have none.
void detach_copies(tree scope)
{
    for (tree variable = BLOCK_VARS(scope); variable; variable = DECL_CHAIN(variable))
        if (DECL_NAME(variable) == get_identifier(shown_block_name))
            DECL_ABSTRACT_ORIGIN(variable) = NULL_TREE;
    for (tree inner = BLOCK_SUBBLOCKS(scope); inner; inner = BLOCK_CHAIN(inner))
        detach_copies(inner);
}

void detach_copies_in_each_function()
{
    static bool is_registered;
    auto detach = [](void *, void *) {
        if (tree scope = DECL_INITIAL(cfun->decl))
            detach_copies(scope);
    };
    if (!is_registered)
        register_callback("unheap", PLUGIN_ALL_PASSES_START, detach, nullptr);
    is_registered = true;
}

// Where paths from different ones of some bbs meet.
class join_finder
{
  public:
    join_finder() : frontiers(last_basic_block_for_fn(cfun))
    {
        for (bitmap_head &frontier : frontiers)
            bitmap_initialize(&frontier, &bitmap_default_obstack);
        calculate_dominance_info(CDI_DOMINATORS);
        compute_dominance_frontiers(frontiers.data());
        free_dominance_info(CDI_DOMINATORS);
    }

    ~join_finder()
    {
        for (bitmap_head &frontier : frontiers)
            bitmap_clear(&frontier);
    }

    template <typename statement> std::set<int> after(const std::vector<statement *> &statements)
    {
        auto_bitmap starts;
        for (statement *each : statements)
            if (gimple_bb(each))
                bitmap_set_bit(starts, gimple_bb(each)->index);
        bitmap found = compute_idf(starts, frontiers.data());
        std::set<int> joins;
        unsigned index = 0;
        bitmap_iterator iterator;
        EXECUTE_IF_SET_IN_BITMAP(found, NUM_FIXED_BLOCKS, index, iterator)
        joins.insert(int(index));
        BITMAP_FREE(found);
        return joins;
    }

  private:
    std::vector<bitmap_head> frontiers;
};

tree merged_value(basic_block bb, tree variable)
{
    for (gphi_iterator at = gsi_start_phis(bb); !gsi_end_p(at); gsi_next(&at))
        if (SSA_NAME_VAR(gimple_phi_result(at.phi())) == variable)
            return gimple_phi_result(at.phi());
    return NULL_TREE;
}

} // namespace

debug_web::debug_web(const ir_body &body, const scalar_plan &plan, const std::vector<tree> &variables,
                     int64_t size)
    : body(body), plan(plan), size(size), roots(plan.root_count)
{
    if (!MAY_HAVE_DEBUG_BIND_STMTS)
        return;
    std::map<ir_value, uint32_t> root_of;
    EACH (name, plan.names) {
        root_of[name->value] = name->root;
        tree pointer = name_of_value(body.function, name->value);
        if (pointer && !roots[name->root].block && !binds_that_use(pointer).empty())
            show(name->root, variables.data() + size_t{name->root} * plan.pieces.count);
    }
    EACH (index, plan.ops) {
        const ir_op &op = body.ops.at[*index];
        if ((op.code == IR_MERGE || op.code == IR_ALLOCATE) && root_of.count(op.result))
            roots[root_of[op.result]].definition = statement_of(op.statement);
        else if ((op.code == IR_STORE || op.code == IR_COPY_BYTES) && root_of.count(op.a))
            writes_through_merge |= is_a<gphi *>(roots[root_of[op.a]].definition);
    }
}

void debug_web::skip_temporaries()
{
    if (!MAY_HAVE_DEBUG_BIND_STMTS)
        return;
    // Within one bb, so that the pointer is sure to have the same value at both.
    basic_block bb = nullptr;
    FOR_EACH_BB_FN (bb, cfun) {
        std::map<tree, tree> values;
        for (gimple_stmt_iterator at = gsi_start_bb(bb); !gsi_end_p(at); gsi_next(&at)) {
            gimple *bind = gsi_stmt(at);
            if (!gimple_debug_bind_p(bind))
                continue;
            auto known = values.find(gimple_debug_bind_get_value(bind));
            if (known != values.end() && known->second) {
                gimple_debug_bind_set_value(bind, unshare_expr(known->second));
                update_stmt(bind);
            }
            tree value = gimple_debug_bind_get_value(bind);
            int64_t offset = 0;
            if (TREE_CODE(gimple_debug_bind_get_var(bind)) == DEBUG_EXPR_DECL)
                values[gimple_debug_bind_get_var(bind)] = base_pointer(value, &offset) ? value : NULL_TREE;
        }
    }
}

void debug_web::show(uint32_t root, const tree *variables)
{
    tree scope = DECL_INITIAL(cfun->decl);
    auto is_tracked = [](const scalar_piece &piece) { return piece.offset + piece.size <= tracked_bytes; };
    if (!scope || !plan.pieces.count || !is_tracked(plan.pieces.at[0]))
        return;
    // A type of its own: GCC may have pruned an equal one from the debug information, and would not notice.
    tree bytes = build_nonshared_array_type(char_type_node, build_index_type(size_int(size - 1)));
    tree block = roots[root].block = new_nameless(shown_block_name, bytes);
    DECL_CHAIN(block) = BLOCK_VARS(scope);
    BLOCK_VARS(scope) = block;
    for (uint32_t i = 0; i < plan.pieces.count && is_tracked(plan.pieces.at[i]); i++) {
        tree type = TREE_TYPE(variables[i]);
        tree field = field_of[variables[i]] = new_nameless("unheap.field", type);
        SET_DECL_DEBUG_EXPR(field, build2(MEM_REF, type, build_fold_addr_expr(block),
                                          build_int_cst(ptr_type_node, plan.pieces.at[i].offset)));
        DECL_HAS_DEBUG_EXPR_P(field) = 1;
        // Only for those does GCC copy the expression along with the function.
        add_local_decl(cfun, field);
        roots[root].fields.push_back(field);
    }
    detach_copies_in_each_function();
}

// Null if the debugger is to know nothing.
tree debug_web::value_for(gimple *bind, tree pointer, const block_name &name) const
{
    const shown_root &root = roots[name.root];
    tree value = gimple_debug_bind_get_value(bind);
    int64_t offset = name.offset;
    // What is computed from one of GCC's temporaries could not be reset.
    bool is_temporary = TREE_CODE(gimple_debug_bind_get_var(bind)) == DEBUG_EXPR_DECL;
    if (!root.block || is_temporary || name.offset < 0 || base_pointer(value, &offset) != pointer ||
        offset < 0 || offset >= size)
        return NULL_TREE;
    tree byte = build4(ARRAY_REF, char_type_node, root.block, size_int(offset), NULL_TREE, NULL_TREE);
    tree address = build1(ADDR_EXPR, TREE_TYPE(value), byte);
    if (!is_a<gphi *>(root.definition))
        return address;
    // A merge may be NULL. DWARF cannot express this choice, but GCC mostly comes to know the answer.
    tree is_null =
        build2(LT_EXPR, boolean_type_node, pointer, build_int_cst(TREE_TYPE(pointer), made_up_address));
    return build3(COND_EXPR, TREE_TYPE(value), is_null, value, address);
}

void debug_web::redirect_pointers()
{
    std::map<std::pair<uint32_t, unsigned>, std::set<gimple *>> binds_by_root_and_variable;
    EACH (name, plan.names)
        if (tree pointer = name_of_value(body.function, name->value))
            for (gimple *bind : binds_that_use(pointer)) {
                tree value = value_for(bind, pointer, *name);
                gimple_debug_bind_set_value(bind, value);
                update_stmt(bind);
                if (value)
                    binds_by_root_and_variable[{name->root, DECL_UID(gimple_debug_bind_get_var(bind))}]
                        .insert(bind);
            }
    for (const auto &entry : binds_by_root_and_variable) {
        shown_root &root = roots[entry.first.first];
        tree variable = gimple_debug_bind_get_var(*entry.second.begin());
        if (reaches(entry.second, variable, root.definition))
            root.outlasting.push_back(variable);
    }
}

void debug_web::note_value(builder &code, tree variable) const
{
    auto found = field_of.find(variable);
    if (found != field_of.end())
        code.emit(new_bind(found->second, variable));
}

void debug_web::note_new_block(builder &code, uint32_t root) const
{
    reset(code, roots[root].outlasting);
    reset(code, roots[root].fields);
}

void debug_web::note_merged(builder &code, uint32_t root) const
{
    if (writes_through_merge)
        reset(code, roots[root].fields);
}

// Any root may name the block that goes to the heap.
void debug_web::note_move(gcall *call)
{
    builder code(call);
    for (const shown_root &root : roots)
        reset(code, root.fields);
    moves.push_back(call);
}

void debug_web::note_joins(const std::vector<const debug_web *> &webs)
{
    if (std::all_of(webs.begin(), webs.end(), [](const debug_web *web) { return web->field_of.empty(); }))
        return;
    std::map<tree, std::vector<gimple *>> binds_of = all_binds();
    join_finder joins;
    for (const debug_web *web : webs) {
        std::set<int> may_have_moved = joins.after(web->moves);
        // In an order that does not depend on addresses.
        std::map<unsigned, std::pair<tree, tree>> ordered;
        for (const auto &entry : web->field_of)
            ordered[DECL_UID(entry.second)] = entry;
        for (const auto &entry : ordered) {
            tree variable = entry.second.first;
            tree field = entry.second.second;
            for (int index : joins.after(binds_of[field])) {
                basic_block bb = BASIC_BLOCK_FOR_FN(cfun, index);
                tree value = may_have_moved.count(index) ? NULL_TREE : merged_value(bb, variable);
                // Not by a builder, which would change the loops around it.
                gimple_stmt_iterator start = gsi_after_labels(bb);
                gsi_insert_before(&start, new_bind(field, value), GSI_SAME_STMT);
            }
        }
    }
}
