#include "request.h"

namespace
{

const int64_t largest_factor = int64_t{1} << 31;

tree factor(builder &code, tree number)
{
    return code.binary(MIN_EXPR, size_type_node, number, size_constant(largest_factor));
}

tree with_terminator(builder &code, built_in_function measure, gcall *call)
{
    return code.binary(PLUS_EXPR, size_type_node,
                       code.call(builtin_decl_explicit(measure), arguments_of(call)), size_constant(1));
}

// Knowing that a length is small, GCC would use a string instruction, which is slower than the library.
tree unbounded(builder &code, tree length)
{
    return TREE_CODE(length) == INTEGER_CST ? length : code.opaque(length);
}

// GCC would use a string instruction for a constant length too, so a short block is cleared in pieces.
void clear(builder &code, tree block, tree size)
{
    // GCC clears this much with plain stores. Past eight of those, a call of memset is as fast.
    const int64_t piece = 64;
    const int64_t most_by_pieces = 512;
    if (!tree_fits_shwi_p(size) || tree_to_shwi(size) > most_by_pieces) {
        code.call(builtin_decl_explicit(BUILT_IN_MEMSET), {block, integer_zero_node, code.opaque(size)});
        return;
    }
    for (int64_t at = 0; at < tree_to_shwi(size); at += piece) {
        tree type = bytes_type(smaller(piece, tree_to_shwi(size) - at));
        code.assign(memory_at(type, block, at, false), build_constructor(type, nullptr));
    }
}

tree length_to_copy(builder &code, gcall *call)
{
    tree text = argument_with(call, ROLE_COPIED);
    tree most = argument_with(call, ROLE_LENGTH);
    return most ? code.call(builtin_decl_explicit(BUILT_IN_STRNLEN),
                            {text, code.convert(size_type_node, most)})
                : code.call(builtin_decl_explicit(BUILT_IN_STRLEN), {text});
}

// The product of the sizes, or the length of padded text with its terminator.
tree stated_size(builder &code, gcall *call, const library_row *row, bool may_overflow)
{
    tree product = NULL_TREE;
    for (uint32_t i = 0; i < row->parameters.count; i++)
        if (row->parameters.at[i].roles & (ROLE_SIZE | ROLE_LENGTH)) {
            tree number = code.convert(size_type_node, gimple_call_arg(call, i));
            number = may_overflow ? factor(code, number) : number;
            product = product ? code.binary(MULT_EXPR, size_type_node, product, number) : number;
        }
    return row->flags & ROW_PADDED ? code.binary(PLUS_EXPR, size_type_node, product, size_constant(1))
                                   : product;
}

tree described_size(builder &code, gcall *call, const library_row *row)
{
    if (!row_has(row, ROLE_COPIED | ROLE_SOURCE))
        return stated_size(code, call, row, true);
    tree size = create_tmp_reg(size_type_node, "size");
    code.assign(size, size_constant(0));
    code.branch(NE_EXPR, gimple_call_arg(call, row_find(row, ROLE_COPIED | ROLE_SOURCE)), null_pointer_node,
                profile_probability::very_likely(), [&](builder &arm) {
                    bool is_stated = row_has(row, ROLE_SIZE) || (row->flags & ROW_PADDED);
                    arm.assign(size, is_stated ? stated_size(arm, call, row, true)
                                               : arm.binary(PLUS_EXPR, size_type_node,
                                                            length_to_copy(arm, call), size_constant(1)));
                });
    return code.read(size);
}

} // namespace

tree argument_with(gcall *call, role role)
{
    int index = row_find(described_allocator(gimple_call_fndecl(call)), role);
    return index == NO_PARAMETER ? NULL_TREE : gimple_call_arg(call, index);
}

std::vector<tree> arguments_of(gcall *call)
{
    std::vector<tree> arguments;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        arguments.push_back(gimple_call_arg(call, i));
    return arguments;
}

tree requested_size(builder &code, gcall *call, allocator called)
{
    if (const library_row *row = described_allocator(gimple_call_fndecl(call)))
        return described_size(code, call, row);
    unsigned last = gimple_call_num_args(call) - 1;
    switch (called) {
    case ALLOCATOR_CALLOC:
    case ALLOCATOR_REALLOCARRAY: {
        tree count = factor(code, gimple_call_arg(call, last - 1));
        return code.binary(MULT_EXPR, size_type_node, count, factor(code, gimple_call_arg(call, last)));
    }
    case ALLOCATOR_STRDUP:
        return with_terminator(code, BUILT_IN_STRLEN, call);
    case ALLOCATOR_STRNDUP:
        return with_terminator(code, BUILT_IN_STRNLEN, call);
    default:
        return gimple_call_arg(call, last);
    }
}

tree granted_size(builder &code, gcall *call, allocator called)
{
    if (const library_row *row = described_allocator(gimple_call_fndecl(call)))
        return stated_size(code, call, row, false);
    return called == ALLOCATOR_CALLOC
               ? code.binary(MULT_EXPR, size_type_node, gimple_call_arg(call, 0), gimple_call_arg(call, 1))
               : requested_size(code, call, called);
}

tree size_for_tests(builder &code, tree size, const extent &known, int64_t limit)
{
    return extent_is_exact(known) || known.high <= limit ? size : unbounded(code, size);
}

// In code that is optimized for size, GCC would use a string instruction for any memcpy.
void copy_block(builder &code, tree to, tree from, tree size)
{
    // One vector register, and the largest block that waits without evidence that it seldom moves.
    const int64_t piece = 16;
    const int64_t most_by_pieces = 64;
    if (!optimize_function_for_size_p(cfun)) {
        code.call(builtin_decl_explicit(BUILT_IN_MEMCPY), {to, from, size});
        return;
    }
    if (!tree_fits_shwi_p(size) || tree_to_shwi(size) > most_by_pieces) {
        code.call(builtin_decl_explicit(BUILT_IN_MEMMOVE), {to, code.opaque(from), code.opaque(size)});
        return;
    }
    for (int64_t at = 0; at < tree_to_shwi(size); at += piece) {
        tree type = bytes_type(smaller(piece, tree_to_shwi(size) - at));
        code.assign(memory_at(type, code.read(to), at, false), memory_at(type, from, at, false));
    }
}

void initialize(builder &code, gcall *call, allocator called, tree block, tree size)
{
    // In a loop, the source may be the block that this one replaces.
    tree copy = builtin_decl_explicit(BUILT_IN_MEMMOVE);
    const library_row *row = described_allocator(gimple_call_fndecl(call));
    int source = row ? row_find(row, ROLE_COPIED | ROLE_SOURCE) : 0;
    if (called == ALLOCATOR_CALLOC) {
        clear(code, code.read(block), size);
    } else if (called == ALLOCATOR_STRDUP || called == ALLOCATOR_COPY) {
        code.call(copy, {block, gimple_call_arg(call, source), unbounded(code, size)});
    } else if (row && (row->flags & ROW_PADDED)) {
        tree length = length_to_copy(code, call);
        code.call(copy, {block, gimple_call_arg(call, source), unbounded(code, length)});
        clear(code, code.offset(block, length), code.binary(MINUS_EXPR, size_type_node, size, length));
    } else if (called == ALLOCATOR_STRNDUP) {
        tree length = code.binary(MINUS_EXPR, size_type_node, size, size_constant(1));
        code.call(copy, {block, gimple_call_arg(call, source), unbounded(code, length)});
        code.assign(memory_at(char_type_node, code.offset(block, length), 0, true),
                    build_zero_cst(char_type_node));
    }
}
