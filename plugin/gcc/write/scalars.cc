// Replaces a web's blocks by register variables, one per root and piece. The pointers themselves stay, with
// a made-up address for each allocation, so that NULL tests and their merges need no change.
#include "debug_web.h"
#include "routines.h"

namespace
{

tree unsigned_type(int64_t bytes)
{
    return build_nonstandard_integer_type(bytes * BITS_PER_UNIT, 1);
}

// Bytes that are only ever copied go as a pointer where they can, so that the analysis still follows them.
tree type_of(const scalar_piece &piece)
{
    if (piece.shape == SHAPE_FLOAT)
        return piece.size == sizeof(float) ? float_type_node : double_type_node;
    return piece.size == sizeof(void *) && piece.shape != SHAPE_INTEGER ? ptr_type_node
                                                                        : unsigned_type(piece.size);
}

bool is_convertible(tree type)
{
    return INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type);
}

// VALUE's bits as TYPE; an integer is cut or extended.
tree reinterpret(builder &code, tree type, tree value)
{
    tree from = TREE_TYPE(value);
    if (useless_type_conversion_p(type, from))
        return code.read(value);
    if (!INTEGRAL_TYPE_P(from))
        value = code.unary(POINTER_TYPE_P(from) ? NOP_EXPR : VIEW_CONVERT_EXPR,
                           unsigned_type(int_size_in_bytes(from)), value);
    if (INTEGRAL_TYPE_P(type))
        return code.convert(type, value);
    value = code.convert(unsigned_type(int_size_in_bytes(type)), value);
    return code.unary(is_convertible(type) ? NOP_EXPR : VIEW_CONVERT_EXPR, type, value);
}

tree shift(builder &code, tree_code direction, tree value, int64_t bits)
{
    return bits ? code.binary(direction, TREE_TYPE(value), value, build_int_cst(integer_type_node, bits))
                : value;
}

std::vector<tree> new_variables(const scalar_plan &plan)
{
    std::vector<tree> variables;
    for (uint32_t root = 0; root < plan.root_count; root++)
        EACH (piece, plan.pieces)
            variables.push_back(create_tmp_reg(type_of(*piece), "scalar"));
    return variables;
}

int64_t largest_size(const ir_body &body, const scalar_plan &plan, const scalar_site *sites)
{
    int64_t size = 0;
    EACH (index, plan.ops)
        if (body.ops.at[*index].code == IR_ALLOCATE && body.ops.at[*index].allocator != ALLOCATOR_MOVE)
            size = larger(size, sites++->size);
    return size;
}

class web_rewriter
{
  public:
    web_rewriter(const ir_body &body, const scalar_plan &plan, const scalar_site *sites)
        : body(body), plan(plan), variables(new_variables(plan)),
          debug(body, plan, variables, largest_size(body, plan, sites))
    {
        EACH (name, plan.names)
            names[name->value] = *name;
    }

    const debug_web &debug_view() const
    {
        return debug;
    }

    // HANDLER is a bb of its own on the way to the NULL branch, or null.
    void write_exits(const scalar_site &site, basic_block handler)
    {
        const site_name *name = static_cast<const site_name *>(arena_copy(&site.name, sizeof *name));
        gimple *last = nullptr;
        EACH (index, plan.exits) {
            gimple *statement = statement_of(body.ops.at[*index].statement);
            if (statement != last)
                leave(statement, site.size, name, handler);
            last = statement;
        }
    }

    void write_rest(const scalar_site *next_site)
    {
        std::vector<gphi *> merges;
        gimple *last = nullptr;
        debug.redirect_pointers();
        EACH (name, plan.names)
            if (tree pointer = name_of_value(body.function, name->value))
                reset_flow_sensitive_info(pointer);
        EACH (index, plan.ops) {
            const ir_op &op = body.ops.at[*index];
            gimple *statement = statement_of(op.statement);
            if (op_is(&op, OP_REQUIRED))
                replace_statement(statement, gimple_call_arg(statement, 0));
            if (statement == last || op.code == IR_COMPARE || op.code == IR_COPY)
                continue;
            last = statement;
            if (index_list_has(&plan.exits, *index))
                continue;
            if (op.code == IR_MERGE)
                merges.push_back(as_a<gphi *>(statement));
            else if (op.code == IR_FREE)
                remove_statement(statement);
            else if (op.allocator == ALLOCATOR_MOVE)
                move(as_a<gcall *>(statement), range_at(gimple_call_arg(statement, 0), 0, op.length.low));
            else if (op.code == IR_ALLOCATE)
                allocate(statement, op.allocator, next_site++);
            else if (op.code != IR_COPY_BYTES && op.shape != SHAPE_BYTES)
                access(as_a<gassign *>(statement), op.code == IR_STORE);
            else if (op_is(&op, OP_BY_CALL))
                redirect_arguments(as_a<gcall *>(statement));
            else
                redirect_operands(statement);
        }
        copy_on_edges(merges);
    }

  private:
    // A run of bytes in one root's block.
    struct range {
        const tree *variables;
        int64_t offset, size;
        bool found; // The bytes are this web's.
    };

    const ir_body &body;
    const scalar_plan &plan;
    std::map<ir_value, block_name> names;
    std::vector<tree> variables;
    debug_web debug;

    range range_at(tree pointer, int64_t offset, int64_t size) const
    {
        if (TREE_CODE(pointer) == ADDR_EXPR) {
            reference_parts parts = split_reference(TREE_OPERAND(pointer, 0));
            return TREE_CODE(parts.base) == MEM_REF
                       ? range_at(TREE_OPERAND(parts.base, 0), offset + parts.offset.low, size)
                       : range{};
        }
        auto found = TREE_CODE(pointer) == SSA_NAME ? names.find(value_of_name(pointer)) : names.end();
        if (found == names.end())
            return {};
        return {variables.data() + size_t{found->second.root} * plan.pieces.count,
                found->second.offset + offset, size, true};
    }

    range range_of(tree reference) const
    {
        reference_parts parts = split_reference(reference);
        return TREE_CODE(parts.base) == MEM_REF
                   ? range_at(TREE_OPERAND(parts.base, 0), parts.offset.low, parts.size)
                   : range{};
    }

    // Calls VISIT with each variable in BYTES, and its offset among them.
    template <typename visitor> void each_piece(const range &bytes, visitor visit) const
    {
        const scalar_piece *end = plan.pieces.at + plan.pieces.count;
        const scalar_piece *piece =
            std::lower_bound(const_cast<const scalar_piece *>(plan.pieces.at), end, bytes.offset,
                             [](const scalar_piece &a, int64_t offset) { return a.offset < offset; });
        for (; piece != end && piece->offset < bytes.offset + bytes.size; piece++)
            visit(bytes.variables[piece - plan.pieces.at], piece->offset - bytes.offset);
    }

    uint32_t root_of(tree pointer) const
    {
        return names.at(value_of_name(pointer)).root;
    }

    void set(builder &code, tree variable, tree value) const
    {
        code.assign(variable, value);
        debug.note_value(code, variable);
    }

    // Zeroes serve calloc, and spare malloc's pieces a warning when only a part of one is written.
    void allocate(gimple *call, allocator called, const scalar_site *site) const
    {
        builder code(call);
        if (tree pointer = gimple_call_lhs(call)) {
            debug.note_new_block(code, root_of(pointer));
            each_piece(range_at(pointer, 0, EXTENT_FAR), [&](tree variable, int64_t) {
                code.assign(variable, build_zero_cst(TREE_TYPE(variable)));
                if (called == ALLOCATOR_CALLOC)
                    debug.note_value(code, variable);
            });
        }
        count_served(code, size_constant(site->size), counted_site(site->name, site->home));
        replace_statement(call, build_int_cst(ptr_type_node, made_up_address));
    }

    tree gather(builder &code, const range &bytes, tree whole) const
    {
        tree value = NULL_TREE;
        each_piece(bytes, [&](tree variable, int64_t at) {
            tree part = shift(code, LSHIFT_EXPR, reinterpret(code, whole, variable), at * BITS_PER_UNIT);
            value = value ? code.binary(BIT_IOR_EXPR, whole, value, part) : part;
        });
        return value;
    }

    void access(gassign *statement, bool stores) const
    {
        tree reference = stores ? gimple_assign_lhs(statement) : gimple_assign_rhs1(statement);
        tree type = TREE_TYPE(reference);
        reference_parts parts = split_reference(reference);
        range bytes = range_of(reference);
        tree whole = unsigned_type(int64_t{1} << ceil_log2(bytes.size));
        tree only = NULL_TREE;
        builder code(statement);
        if (parts.bits == bytes.size * BITS_PER_UNIT)
            each_piece(bytes, [&](tree variable, int64_t) {
                only = int_size_in_bytes(TREE_TYPE(variable)) == bytes.size ? variable : NULL_TREE;
            });
        if (!stores) {
            tree value = only ? only : shift(code, RSHIFT_EXPR, gather(code, bytes, whole), parts.first_bit);
            replace_statement(statement, reinterpret(code, TREE_TYPE(gimple_assign_lhs(statement)), value));
            return;
        }
        tree value = gimple_assign_rhs1(statement);
        if (TREE_CODE(value) == CONSTRUCTOR)
            value = build_zero_cst(type);
        if (!only)
            value = insert_bits(code, bytes, parts, reinterpret(code, whole, value));
        each_piece(bytes, [&](tree variable, int64_t at) {
            set(code, variable,
                reinterpret(code, TREE_TYPE(variable), shift(code, RSHIFT_EXPR, value, at * BITS_PER_UNIT)));
        });
        remove_statement(statement);
    }

    tree insert_bits(builder &code, const range &bytes, const reference_parts &parts, tree value) const
    {
        tree whole = TREE_TYPE(value);
        if (parts.bits == bytes.size * BITS_PER_UNIT)
            return value;
        wide_int mask = wi::shifted_mask(parts.first_bit, parts.bits, false, TYPE_PRECISION(whole));
        tree kept =
            code.binary(BIT_AND_EXPR, whole, gather(code, bytes, whole), wide_int_to_tree(whole, ~mask));
        tree added = code.binary(BIT_AND_EXPR, whole, shift(code, LSHIFT_EXPR, value, parts.first_bit),
                                 wide_int_to_tree(whole, mask));
        return code.binary(BIT_IOR_EXPR, whole, kept, added);
    }

    // Whatever takes many bytes at once works on a temporary, which GCC then takes apart.
    void exchange(gimple *statement, const range &bytes, tree temporary, bool written) const
    {
        tree address = build_fold_addr_expr(temporary);
        builder code = written ? builder::after(statement) : builder(statement);
        each_piece(bytes, [&](tree variable, int64_t at) {
            tree part = memory_at(TREE_TYPE(variable), address, at, false);
            if (written)
                set(code, variable, part);
            else
                code.assign(part, variable);
        });
        (written ? code : builder::after(statement)).assign(temporary, end_of_life(temporary));
        silence(statement);
    }

    void redirect_operands(gimple *statement) const
    {
        for (unsigned i = 0; i < gimple_num_ops(statement); i++) {
            tree operand = gimple_op(statement, i);
            range bytes = operand && REFERENCE_CLASS_P(operand) ? range_of(operand) : range{};
            if (!bytes.found)
                continue;
            tree temporary = new_variable(TYPE_MAIN_VARIANT(TREE_TYPE(operand)));
            gimple_set_op(statement, i, temporary);
            exchange(statement, bytes, temporary, i == 0);
        }
        update_stmt(statement);
    }

    // memset, memcpy or memmove, of a constant length.
    void redirect_arguments(gcall *call) const
    {
        int64_t size = number_extent(gimple_call_arg(call, 2)).low;
        if (tree result = gimple_call_lhs(call)) {
            gimple_call_set_lhs(call, NULL_TREE);
            builder(call).assign(result, gimple_call_arg(call, 0));
        }
        for (unsigned i = 0; i < 2; i++) {
            range bytes = range_at(gimple_call_arg(call, i), 0, size);
            if (!bytes.found)
                continue;
            tree temporary = new_variable(bytes_type(size), sizeof(void *));
            gimple_call_set_arg(call, i, build_fold_addr_expr(temporary));
            exchange(call, bytes, temporary, i == 0);
        }
        update_stmt(call);
    }

    bool starts_zeroed() const
    {
        EACH (index, plan.ops)
            if (body.ops.at[*index].allocator == ALLOCATOR_CALLOC)
                return true;
        return false;
    }

    void move(gcall *call, const range &bytes)
    {
        tree temporary = new_variable(bytes_type(bytes.size), sizeof(void *));
        gimple_call_set_arg(call, 0, build_fold_addr_expr(temporary));
        // Bytes that the function never names have no variable.
        if (starts_zeroed())
            builder(call).assign(temporary, build_constructor(TREE_TYPE(temporary), nullptr));
        exchange(call, bytes, temporary, false);
        debug.note_move(call);
        update_stmt(call);
    }

    // Gives STATEMENT a block on the heap in place of the one that it names.
    void leave(gimple *statement, int64_t size, const site_name *name, basic_block handler)
    {
        tree block = NULL_TREE;
        use_operand_p use = nullptr;
        ssa_op_iter operands;
        FOR_EACH_SSA_USE_OPERAND(use, statement, operands, SSA_OP_USE)
        {
            tree pointer = USE_FROM_PTR(use);
            range bytes = range_at(pointer, 0, size);
            if (!bytes.found)
                continue;
            builder code(statement);
            tree start = code.convert(ptr_type_node, code.offset(pointer, size_constant(-bytes.offset)));
            if (!block)
                block = put_together(code, start, size, name, handler, bytes.variables);
            SET_USE(use, code.convert(TREE_TYPE(pointer), code.offset(block, size_constant(bytes.offset))));
        }
        update_stmt(statement);
    }

    tree put_together(builder &code, tree start, int64_t size, const site_name *name, basic_block handler,
                      const tree *pieces)
    {
        tree block = create_tmp_reg(ptr_type_node, "block");
        code.assign(block, null_pointer_node);
        code.branch(NE_EXPR, start, null_pointer_node, profile_probability::very_likely(), [&](builder &arm) {
            tree moved = arm.call(move_marker(), {null_pointer_node, size_constant(size)});
            unit->kept_names.put(SSA_NAME_DEF_STMT(moved), name);
            move(as_a<gcall *>(SSA_NAME_DEF_STMT(moved)), {pieces, 0, size, true});
            arm.assign(block, moved);
            arm.branch(EQ_EXPR, moved, null_pointer_node, profile_probability::very_unlikely(),
                       [&](builder &failed) { failed.end_in(handler); });
        });
        return block;
    }

    // All of an edge's copies happen at once: every source is read before any target is written.
    void copy_on_edges(const std::vector<gphi *> &merges) const
    {
        for (size_t first = 0, end = 0; first < merges.size(); first = end) {
            basic_block bb = gimple_bb(merges[first]);
            while (end < merges.size() && gimple_bb(merges[end]) == bb)
                end++;
            std::vector<edge> ways(bb->preds->begin(), bb->preds->end());
            for (edge way : ways) {
                builder code = builder::on_edge(way, UNKNOWN_LOCATION);
                std::vector<std::pair<tree, tree>> copies;
                for (size_t i = first; i < end; i++) {
                    range to = range_at(gimple_phi_result(merges[i]), 0, EXTENT_FAR);
                    tree source = PHI_ARG_DEF_FROM_EDGE(merges[i], single_succ_edge(code.bb()));
                    range from = range_at(source, 0, EXTENT_FAR);
                    if (from.found && plan.pieces.count)
                        debug.note_merged(code, (from.variables - variables.data()) / plan.pieces.count);
                    debug.note_new_block(code, root_of(gimple_phi_result(merges[i])));
                    for (uint32_t piece = 0; piece < plan.pieces.count; piece++) {
                        tree target = to.variables[piece];
                        copies.emplace_back(target, from.found ? code.read(from.variables[piece])
                                                               : build_zero_cst(TREE_TYPE(target)));
                    }
                }
                for (auto &copy : copies)
                    set(code, copy.first, copy.second);
            }
        }
    }
};

} // namespace

void write_scalars(const ir_body &body, const scalar_plan_list &plans, const function_scalars &scalars)
{
    function_scope scope(body.function);
    debug_web::skip_temporaries();
    // Before any edit splits a bb.
    std::vector<edge> failures;
    EACH (plan, plans)
        failures.push_back(plan->test ? find_edge(BASIC_BLOCK_FOR_FN(cfun, plan->test),
                                                  BASIC_BLOCK_FOR_FN(cfun, plan->handler))
                                      : nullptr);
    // An exit may be a store into another web, which takes that statement away.
    std::vector<web_rewriter> webs;
    EACH (plan, plans) {
        edge failure = failures[webs.size()];
        webs.emplace_back(body, *plan, scalars.sites.at + plan->first_site);
        webs.back().write_exits(scalars.sites.at[plan->first_site], failure ? split_edge(failure) : nullptr);
    }
    EACH (plan, plans)
        webs[plan - plans.at].write_rest(scalars.sites.at + plan->first_site);
    note_scalars(cfun->decl);
    finish_edits();
    std::vector<const debug_web *> views(webs.size());
    std::transform(webs.begin(), webs.end(), views.begin(),
                   [](const web_rewriter &web) { return &web.debug_view(); });
    debug_web::note_joins(views);
}
