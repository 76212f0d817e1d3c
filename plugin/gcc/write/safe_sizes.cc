#include "safe_sizes.h"

namespace
{

bool ends_in_sized_array(tree type)
{
    return has_part(type, members::last,
                    [](tree part) { return TREE_CODE(part) == ARRAY_TYPE && int_size_in_bytes(part) > 0; });
}

// The x87 drops the padding of a long double, and changes the bits of other types' signalling NaNs.
bool goes_through_x87(tree type)
{
#ifdef TARGET_LP64
    return FLOAT_TYPE_P(type) && (!TARGET_SSE_MATH || GET_MODE_INNER(TYPE_MODE(type)) == XFmode);
#else
    return true;
#endif
}

// NULL_TREE unless REFERENCE goes through a pointer that may lead into the function's own frame.
tree pointee_of(tree reference)
{
    while (handled_component_p(reference))
        reference = TREE_OPERAND(reference, 0);
    bool may_be_own = TREE_CODE(reference) == MEM_REF && TREE_CODE(TREE_OPERAND(reference, 0)) == SSA_NAME &&
                      !SSA_NAME_IS_DEFAULT_DEF(without_copies(TREE_OPERAND(reference, 0)));
    return may_be_own ? reference : NULL_TREE;
}

// On the heap, a last member such as `char name[1]` may run on to the end of the block.
bool note_address(gimple *, tree reference, tree, void *sizes)
{
    int64_t &most = static_cast<size_range *>(sizes)->most;
    tree pointee = pointee_of(reference);
    if (pointee && ends_in_sized_array(TREE_TYPE(pointee)))
        most = smaller(most, int_size_in_bytes(TREE_TYPE(pointee)));
    return false;
}

bool note_access(gimple *statement, tree base, tree access, void *sizes)
{
    size_range &range = *static_cast<size_range *>(sizes);
    tree pointee = pointee_of(base);
    if (!pointee)
        return false;
    // A block may be smaller than its struct. GCC takes it that no pointer leads to too small a variable, and
    // that each member of one can be read.
    range.least =
        larger(range.least, larger(int_size_in_bytes(TREE_TYPE(pointee)),
                                   int_size_in_bytes(TREE_TYPE(TREE_TYPE(TREE_OPERAND(pointee, 1))))));
    // When GCC takes a variable apart, it may copy the bytes in the type of any access to them.
    if (has_part(TREE_TYPE(access), members::all, goes_through_x87) ||
        reverse_storage_order_for_component_p(access) || has_other_byte_order(TREE_TYPE(access)))
        range.most = 0;
    return note_address(statement, base, access, sizes);
}

} // namespace

size_range find_safe_sizes()
{
    size_range sizes = {0, EXTENT_FAR};
    for (gimple *statement : all_statements())
        walk_stmt_load_store_addr_ops(statement, &sizes, note_access, note_access, note_address);
    return sizes;
}
