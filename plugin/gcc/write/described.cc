#include "described.h"

#include "pool_access.h"
#include "request.h"
#include "routines.h"

namespace
{

const library_row *row_called(gcall *call)
{
    return described_allocator(gimple_call_fndecl(call));
}

// With BLOCK, if there is one, as what it frees.
tree call_again(builder &code, gcall *call, tree block = NULL_TREE)
{
    gcall *copy = copy_of(call);
    if (block)
        gimple_call_set_arg(copy, row_find(row_called(call), ROLE_FREED), code.read(block));
    tree type = TREE_TYPE(gimple_call_fntype(call));
    gimple_call_set_lhs(copy, VOID_TYPE_P(type) ? NULL_TREE : make_ssa_name(type, copy));
    code.emit(copy);
    return gimple_call_lhs(copy);
}

tree place_for_block(gcall *call)
{
    return memory_at(ptr_type_node, argument_with(call, ROLE_NEW), 0, false);
}

void count_result(builder &code, gcall *call, tree result, tree counter)
{
    const library_row *row = row_called(call);
    if (row_has(row, ROLE_NEW))
        code.branch(
            GE_EXPR, code.convert(ssizetype, result), ssize_int(0), profile_probability::very_likely(),
            [&](builder &arm) {
                call_runtime(arm, "adopt_text", void_type_node, {arm.read(place_for_block(call)), counter});
            });
    else if (row_has(row, ROLE_SIZE) || (row->flags & ROW_PADDED))
        call_runtime(code, "adopt", void_type_node,
                     {result, granted_size(code, call, row->allocator), counter});
    else
        call_runtime(code, "adopt_text", void_type_node, {result, counter});
}

tree call_and_count(builder &code, gcall *call, tree old, tree counter)
{
    tree owner = counter && old ? call_runtime(code, "disown", size_type_node, {old}) : NULL_TREE;
    tree result = call_again(code, call, old);
    if (owner) {
        tree failed =
            code.binary(BIT_AND_EXPR, boolean_type_node,
                        code.binary(EQ_EXPR, boolean_type_node, result, null_pointer_node),
                        code.binary(NE_EXPR, boolean_type_node, requested_size(code, call, ALLOCATOR_REALLOC),
                                    size_constant(0)));
        call_runtime(code, "settle", void_type_node,
                     {owner, code.select(failed, code.convert(ptr_type_node, old), null_pointer_node)});
    }
    if (counter)
        count_result(code, call, result, counter);
    return result;
}

// BLOCK, from a pool; or if that is NULL, what OTHERWISE gives.
tree or_else(builder &code, tree block, const builder::arm &served,
             const std::function<tree(builder &)> &otherwise)
{
    tree result = create_tmp_reg(ptr_type_node, "block");
    code.assign(result, block);
    code.branch(NE_EXPR, block, null_pointer_node, profile_probability::very_likely(), served,
                [&](builder &arm) { arm.assign(result, otherwise(arm)); });
    return code.read(result);
}

tree resize(builder &code, gcall *call, const pool_request &request)
{
    tree old = code.opaque(freed_argument(call));
    tree size = requested_size(code, call, ALLOCATOR_REALLOC);
    tree block =
        call_attempt(code, "try_realloc", ptr_type_node, {old, size}, request.handle, request.counter);
    return or_else(code, block, nullptr, [&](builder &arm) {
        tree on_heap = arm.select(is_in_pool(arm, request.pool, old), null_pointer_node, old);
        tree moved = call_and_count(arm, call, on_heap, request.counter);
        call_attempt(arm, "hand_over", void_type_node, {moved, old, size}, request.handle);
        return moved;
    });
}

// Not GCC's builtin, which would warn that the text may be cut.
tree formatter_for(const library_row *row)
{
    tree &decl = declared(libc_formatter_for(row));
    if (!decl) {
        std::vector<tree> types = {ptr_type_node, size_type_node};
        if (row_has(row, ROLE_FLAG))
            types.insert(types.end(), {integer_type_node, size_type_node});
        types.insert(types.end(), row_has(row, ROLE_LIST) ? 2 : 1, ptr_type_node);
        auto build = row_has(row, ROLE_LIST) ? build_function_type_array : build_varargs_function_type_array;
        decl =
            build_fn_decl(libc_formatter_for(row), build(integer_type_node, int(types.size()), types.data()));
    }
    return decl;
}

tree format_into(builder &code, gcall *call, tree buffer, tree room)
{
    const library_row *row = row_called(call);
    std::vector<tree> arguments = {buffer, room};
    if (row_has(row, ROLE_FLAG))
        arguments.insert(arguments.end(),
                         {code.convert(integer_type_node, argument_with(call, ROLE_FLAG)), room});
    arguments.push_back(argument_with(call, ROLE_PRINTF));
    if (row_has(row, ROLE_LIST))
        arguments.push_back(argument_with(call, ROLE_LIST));
    for (unsigned i = row->parameters.count; i < gimple_call_num_args(call); i++)
        arguments.push_back(gimple_call_arg(call, i));
    return code.call(formatter_for(row), arguments);
}

// As va_copy would, but with no variable in the frame. Returns what puts the list back.
builder::arm save_list(builder &code, gcall *call)
{
    tree list = argument_with(call, ROLE_LIST);
    std::vector<std::pair<tree, tree>> words;
    for (int64_t at = 0; list && at < int_size_in_bytes(va_list_type_node); at += UNITS_PER_WORD) {
        tree word = memory_at(ptr_type_node, list, at, false);
        words.emplace_back(word, code.read(word));
    }
    return [words](builder &arm) {
        for (const auto &word : words)
            arm.assign(word.first, word.second);
    };
}

tree format(builder &code, gcall *call, const pool_request &request)
{
    bool gives_length = row_has(row_called(call), ROLE_NEW);
    tree result = create_tmp_reg(TREE_TYPE(gimple_call_fntype(call)));
    tree block = create_tmp_reg(ptr_type_node, "block");
    tree skips = new_static("skips", size_type_node, NULL_TREE);
    tree room = call_attempt(code, "room_for_text", size_type_node, {skips}, request.handle);
    code.assign(block, null_pointer_node);
    code.assign(result, build_zero_cst(TREE_TYPE(result)));
    code.branch(NE_EXPR, room, size_constant(0), profile_probability::very_likely(), [&](builder &arm) {
        builder::arm restore_list = save_list(arm, call);
        tree length = format_into(arm, call, next_block(arm, request.pool), room);
        tree size =
            arm.binary(PLUS_EXPR, size_type_node, arm.convert(size_type_node, length), size_constant(1));
        restore_list(arm);
        arm.assign(block, call_attempt(arm, "keep_text", ptr_type_node, {size, skips}, request.handle,
                                       request.counter));
        arm.assign(result, arm.convert(TREE_TYPE(result), gives_length ? length : block));
    });
    code.branch(
        NE_EXPR, block, null_pointer_node, profile_probability::very_likely(),
        [&](builder &arm) {
            if (gives_length)
                arm.assign(place_for_block(call), block);
            if (request.counter && libc_has(row_called(call)->symbol))
                call_runtime(arm, "spare_text", void_type_node,
                             {arm.convert(size_type_node, result), request.counter});
        },
        [&](builder &arm) { arm.assign(result, call_described(arm, call, request.counter)); });
    return code.read(result);
}

} // namespace

tree call_described(builder &code, gcall *call, tree counter)
{
    return call_and_count(code, call, argument_with(call, ROLE_FREED), counter);
}

tree described_from_pool(builder &code, gcall *call, const pool_request &request)
{
    allocator called = row_called(call)->allocator;
    if (called == ALLOCATOR_FORMAT)
        return format(code, call, request);
    if (called == ALLOCATOR_REALLOC)
        return resize(code, call, request);
    tree size = requested_size(code, call, called);
    tree block = call_attempt(code, "try_malloc", ptr_type_node, {size}, request.handle, request.counter);
    return or_else(
        code, block, [&](builder &arm) { initialize(arm, call, called, block, size); },
        [&](builder &arm) { return call_described(arm, call, request.counter); });
}

tree described_block(builder &code, tree allocator, tree size, const pool_request &request)
{
    auto from_library = [&](builder &arm) {
        std::vector<tree> sizes;
        for (tree list = TYPE_ARG_TYPES(TREE_TYPE(allocator)); !VOID_TYPE_P(TREE_VALUE(list));
             list = TREE_CHAIN(list))
            sizes.push_back(arm.convert(TREE_VALUE(list), sizes.empty() ? size : size_constant(1)));
        tree block = arm.call(allocator, sizes);
        if (request.counter)
            call_runtime(arm, "adopt", void_type_node, {block, size, request.counter});
        return block;
    };
    if (!request.handle)
        return from_library(code);
    return or_else(code,
                   call_attempt(code, "try_malloc", ptr_type_node, {size}, request.handle, request.counter),
                   nullptr, from_library);
}

tree freed_argument(gcall *call)
{
    return row_called(call) ? argument_with(call, ROLE_FREED) : gimple_call_arg(call, 0);
}

void free_again(builder &code, gcall *call, tree block)
{
    if (row_called(call))
        call_again(code, call, block);
    else
        code.call(gimple_call_fndecl(call), {block});
}

void count_described_free(gcall *call)
{
    builder code(call);
    if (has_shape_of(gimple_call_fntype(call), row_called(call)) &&
        POINTER_TYPE_P(TREE_TYPE(freed_argument(call))))
        call_runtime(
            code, "settle", void_type_node,
            {call_runtime(code, "disown", size_type_node, {freed_argument(call)}), null_pointer_node});
}
