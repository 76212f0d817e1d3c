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

} // namespace

std::vector<tree> arguments_of(gcall *call)
{
    std::vector<tree> arguments;
    for (unsigned i = 0; i < gimple_call_num_args(call); i++)
        arguments.push_back(gimple_call_arg(call, i));
    return arguments;
}

tree requested_size(builder &code, gcall *call, allocator called)
{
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
    if (called == ALLOCATOR_CALLOC) {
        clear(code, code.read(block), size);
    } else if (called == ALLOCATOR_STRDUP) {
        code.call(copy, {block, gimple_call_arg(call, 0), unbounded(code, size)});
    } else if (called == ALLOCATOR_STRNDUP) {
        tree length = code.binary(MINUS_EXPR, size_type_node, size, size_constant(1));
        code.call(copy, {block, gimple_call_arg(call, 0), unbounded(code, length)});
        code.assign(memory_at(char_type_node, code.offset(block, length), 0, true),
                    build_zero_cst(char_type_node));
    }
}
