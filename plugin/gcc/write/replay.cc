#include "replay.h"

#include "embedded.h"

namespace
{

class replayer
{
  public:
    replayer(const recording::symbol &function, const std::vector<inline_arm> &arms)
        : function(function), arms(arms),
          result(function.type.form == recording::NONE ? NULL_TREE : create_tmp_reg(type_of(function.type)))
    {
    }

    tree run(builder &code, const std::vector<tree> &values)
    {
        gcc_assert(values.size() + arms.size() == function.parameters.size());
        for (size_t i = 0; i < values.size(); i++)
            set(code, {recording::LOCAL, function.parameters.begin()[i], int64_t(i)}, values[i]);
        if (function.blocks.size() == 1 && returns(*function.blocks.begin()))
            fill(code, *function.blocks.begin());
        else
            write_blocks(code);
        return result ? code.read(result) : NULL_TREE;
    }

  private:
    const recording::symbol &function;
    const std::vector<inline_arm> &arms;
    tree result;
    std::map<int64_t, tree> locals;

    static bool returns(const recording::block &block)
    {
        return block.statements.size() && (block.statements.end() - 1)->form == recording::LEAVE;
    }

    void write_blocks(builder &code)
    {
        gimple *mark = gimple_build_nop();
        code.emit(mark);
        location_t location = gimple_location(mark);
        basic_block from = gimple_bb(mark);
        edge way = split_block(from, mark);
        basic_block join = way->dest;
        gimple_stmt_iterator at_mark = gsi_for_stmt(mark);
        gsi_remove(&at_mark, true);
        std::vector<basic_block> blocks;
        for (const recording::block &recorded : function.blocks) {
            blocks.push_back(create_empty_bb(blocks.empty() ? from : blocks.back()));
            add_bb_to_loop(blocks.back(), from->loop_father);
            blocks.back()->count = from->count.apply_scale(recorded.frequency, recording::always);
        }
        redirect_edge_succ(way, blocks[0]);
        // The edges come first, since an arm may split its block.
        for (size_t i = 0; i < blocks.size(); i++)
            connect(blocks[i], function.blocks.begin()[i], blocks, join);
        for (size_t i = 0; i < blocks.size(); i++) {
            const recording::block &recorded = function.blocks.begin()[i];
            builder inside(blocks[i], location);
            if (recorded.compared.size()) {
                gcond *test = gimple_build_cond(tree_code(recorded.test), value(recorded.compared.begin()[0]),
                                                value(recorded.compared.begin()[1]), NULL_TREE, NULL_TREE);
                inside.emit(test);
                inside = builder(test);
            }
            fill(inside, recorded);
        }
        code = builder(join, location);
    }

    static void connect(basic_block bb, const recording::block &recorded,
                        const std::vector<basic_block> &blocks, basic_block join)
    {
        const int *next = recorded.successors.begin();
        if (recorded.compared.size()) {
            profile_probability chance =
                profile_probability::guessed_always().apply_scale(recorded.chance, recording::always);
            make_edge(bb, blocks[next[0]], EDGE_TRUE_VALUE)->probability = chance;
            make_edge(bb, blocks[next[1]], EDGE_FALSE_VALUE)->probability = chance.invert();
        } else if (recorded.successors.size() || returns(recorded)) {
            make_single_succ_edge(bb, returns(recorded) ? join : blocks[next[0]], EDGE_FALLTHRU);
        }
    }

    static tree symbol(int64_t index)
    {
        return embedded(recording::symbols.begin()[index]);
    }

    tree value(const recording::operand &operand)
    {
        switch (operand.form) {
        case recording::LOCAL: {
            tree &local = locals[operand.number];
            return local ? local : local = create_tmp_reg(type_of(operand.type));
        }
        case recording::CONSTANT:
            return build_int_cst(type_of(operand.type), operand.number);
        case recording::ADDRESS:
            return build_fold_addr_expr(symbol(operand.number));
        default:
            return NULL_TREE;
        }
    }

    void set(builder &code, const recording::operand &target, tree source)
    {
        code.assign(value(target), code.convert(type_of(target.type), source));
    }

    void fill(builder &code, const recording::block &block)
    {
        for (const recording::statement &statement : block.statements) {
            std::vector<tree> operands;
            for (const recording::operand &operand : statement.operands)
                operands.push_back(value(operand));
            write(code, statement, operands);
        }
    }

    void write(builder &code, const recording::statement &statement, std::vector<tree> &operands)
    {
        switch (statement.form) {
        case recording::COMPUTE:
            return compute(code, tree_code(statement.code), operands);
        case recording::LOAD:
            return code.assign(operands[0], memory(code, statement.code, operands));
        case recording::STORE:
            return code.assign(memory(code, statement.code, operands), operands[0]);
        case recording::OPAQUE:
            return code.assign(operands[0], code.opaque(operands[1]));
        case recording::CALL:
        case recording::CALL_BUILTIN:
        case recording::CALL_INTERNAL:
            return call(code, statement, operands);
        case recording::CALL_ARM:
            for (tree &operand : operands)
                operand = code.read(operand);
            return arms.at(statement.code - (function.parameters.size() - arms.size()))(code, operands);
        case recording::LEAVE:
            if (operands[0])
                code.assign(result, operands[0]);
        }
    }

    static void compute(builder &code, tree_code operation, std::vector<tree> &operands)
    {
        tree target = operands[0];
        operands.resize(4);
        if (CONVERT_EXPR_CODE_P(operation))
            code.assign(target, code.convert(TREE_TYPE(target), operands[1]));
        else if (operation == REALPART_EXPR || operation == IMAGPART_EXPR)
            code.assign(target, build1(operation, TREE_TYPE(target), code.read(operands[1])));
        else
            code.emit(gimple_build_assign(target, operation, operands[1], operands[2], operands[3]));
    }

    static tree memory(builder &code, int flags, const std::vector<tree> &operands)
    {
        tree type = POINTER_TYPE_P(TREE_TYPE(operands[0])) ? ptr_type_node : TREE_TYPE(operands[0]);
        tree reference = memory_at(type, code.read(operands[1]), int_cst_value(operands[2]),
                                   !(flags & recording::ALIASES_ANYTHING));
        TREE_THIS_VOLATILE(reference) = TREE_SIDE_EFFECTS(reference) = flags & recording::VOLATILE_ACCESS;
        return reference;
    }

    static void call(builder &code, const recording::statement &statement, const std::vector<tree> &operands)
    {
        auto_vec<tree> arguments;
        for (size_t i = 1; i < operands.size(); i++)
            arguments.safe_push(operands[i]);
        gcall *call =
            statement.form == recording::CALL_INTERNAL
                ? gimple_build_call_internal_vec(internal_fn(statement.code), arguments)
                : gimple_build_call_vec(statement.form == recording::CALL
                                            ? symbol(statement.code)
                                            : builtin_decl_explicit(built_in_function(statement.code)),
                                        arguments);
        gimple_call_set_lhs(call, operands[0]);
        gimple_call_set_nothrow(call, true);
        gimple_call_set_ctrl_altering(call, gimple_call_noreturn_p(call));
        code.emit(call);
    }
};

} // namespace

tree type_of(recording::type type)
{
    switch (type.form) {
    case recording::BOOLEAN:
        return boolean_type_node;
    case recording::INTEGER:
        // C's own types where there are any, since type-based alias analysis tells others from them.
        for (int i = itk_signed_char; i <= itk_unsigned_long_long; i++)
            if (TYPE_PRECISION(integer_types[i]) == type.bits &&
                TYPE_UNSIGNED(integer_types[i]) == type.is_unsigned)
                return integer_types[i];
        return build_nonstandard_integer_type(type.bits, type.is_unsigned);
    case recording::POINTER:
        return ptr_type_node;
    case recording::CHECKED:
        return build_complex_type(type_of({recording::INTEGER, type.bits, type.is_unsigned}));
    default:
        return void_type_node;
    }
}

tree replay(builder &code, const recording::symbol &function, const std::vector<tree> &values,
            const std::vector<inline_arm> &arms)
{
    return replayer(function, arms).run(code, values);
}
