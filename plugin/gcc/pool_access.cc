#include "pool_access.h"

extern "C" {
#include "../../runtime/pool.h"
}

namespace
{

// As pool_block_size, but no size can make it wrap.
tree block_size(builder &code, tree size)
{
    tree limited = code.binary(MIN_EXPR, size_type_node, size, size_constant(EXTENT_FAR));
    tree padded =
        code.binary(PLUS_EXPR, size_type_node, limited, size_constant(POOL_HEADER + POOL_ALIGNMENT - 1));
    return code.binary(BIT_AND_EXPR, size_type_node, padded, size_constant(-POOL_ALIGNMENT));
}

void test_address(builder &code, tree pool, tree block, const builder::arm &inside,
                  const builder::arm &outside)
{
    tree address = code.convert(size_type_node, block);
    tree distance = code.binary(MINUS_EXPR, size_type_node, address, code.convert(size_type_node, pool));
    code.branch(LT_EXPR, distance, memory_at(size_type_node, pool, offsetof(unheap_pool, size), true),
                profile_probability::likely(), inside, outside);
}

} // namespace

void start_pool(builder &code, tree pool, int64_t bytes)
{
    pool = code.read(pool);
    code.assign(memory_at(ptr_type_node, pool, offsetof(unheap_pool, top), true),
                code.offset(pool, size_constant(POOL_FIRST_BLOCK)));
    code.assign(memory_at(ptr_type_node, pool, offsetof(unheap_pool, limit), true),
                code.offset(pool, size_constant(bytes - POOL_HEADER)));
    code.assign(memory_at(size_type_node, pool, offsetof(unheap_pool, size), true), size_constant(bytes));
    code.assign(memory_at(size_type_node, pool, offsetof(unheap_pool, spare), true), size_constant(0));
}

void mark_whole(builder &code, tree pool)
{
    code.assign(memory_at(size_type_node, code.read(pool), POOL_WHOLE, true), size_constant(1));
}

tree is_whole(builder &code, tree pool)
{
    return code.read(memory_at(size_type_node, code.read(pool), POOL_WHOLE, true));
}

void if_in_pool(builder &code, tree pool, tree block, const builder::arm &inside)
{
    test_address(code, code.read(pool), block, inside, nullptr);
}

void take_inline(builder &code, tree pool, tree size, tree permitted,
                 const std::function<void(builder &, tree)> &served, const builder::arm &refused)
{
    pool = code.read(pool);
    tree top = code.read(memory_at(ptr_type_node, pool, offsetof(unheap_pool, top), true));
    tree needed = block_size(code, size);
    tree end = code.offset(top, needed);
    tree limit = code.read(memory_at(ptr_type_node, pool, offsetof(unheap_pool, limit), true));
    auto bump = [&](builder &arm) {
        arm.assign(memory_at(ptr_type_node, pool, offsetof(unheap_pool, top), true), end);
        arm.assign(memory_at(size_type_node, top, 0, true), needed);
        served(arm, arm.opaque_address(arm.offset(top, size_constant(POOL_HEADER))));
    };
    tree fits = code.binary(LE_EXPR, boolean_type_node, code.convert(size_type_node, end),
                            code.convert(size_type_node, limit));
    permitted = code.binary(NE_EXPR, boolean_type_node, permitted, size_constant(0));
    code.branch(NE_EXPR, code.binary(BIT_AND_EXPR, boolean_type_node, fits, permitted), boolean_false_node,
                profile_probability::very_likely(), bump, refused);
}

void release_inline(builder &code, tree pool, tree block, const builder::arm &outside)
{
    pool = code.read(pool);
    tree spare = memory_at(size_type_node, pool, offsetof(unheap_pool, spare), true);
    auto give_back = [&](builder &arm) {
        tree header = memory_at(size_type_node, arm.opaque(block), -POOL_HEADER, true);
        tree size = arm.read(header);
        arm.assign(header, arm.binary(PLUS_EXPR, size_type_node, size, size_constant(POOL_FREE)));
        arm.assign(spare, arm.binary(PLUS_EXPR, size_type_node, spare, size));
    };
    test_address(code, pool, block, give_back, outside);
}
