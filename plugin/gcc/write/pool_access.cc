#include "pool_access.h"

#include "embedded.h"

namespace
{

inline_arm without_arguments(const builder::arm &arm)
{
    return [&arm](builder &code, const std::vector<tree> &) { arm(code); };
}

} // namespace

void start_pool(builder &code, tree pool, tree bytes)
{
    inline_embedded(code, "pool_start", {pool, bytes});
}

void grant_credit(builder &code, tree pool)
{
    inline_embedded(code, "pool_grant_credit", {pool});
}

tree is_whole(builder &code, tree pool)
{
    return inline_embedded(code, "pool_is_whole", {pool});
}

tree next_block(builder &code, tree pool)
{
    return code.opaque_address(inline_embedded(code, "pool_next_block", {pool}));
}

tree is_in_pool(builder &code, tree pool, tree block)
{
    return inline_embedded(code, "pool_holds", {pool, block});
}

void if_in_pool(builder &code, tree pool, tree block, const builder::arm &inside)
{
    inline_embedded(code, "pool_if_holds", {pool, block}, {without_arguments(inside)});
}

void take_inline(builder &code, tree pool, tree size, tree permitted,
                 const std::function<void(builder &, tree)> &served, const builder::arm &refused)
{
    auto with_block = [&](builder &arm, const std::vector<tree> &block) {
        served(arm, arm.opaque_address(block[0]));
    };
    tree is_small = constant_boolean_node(tree_fits_shwi_p(size), boolean_type_node);
    inline_embedded(code, "pool_take", {pool, size, is_small, permitted},
                    {with_block, without_arguments(refused)});
}

tree take_elsewhere(builder &code, tree pool, tree size, tree permitted)
{
    return inline_embedded(code, "pool_take_elsewhere", {pool, size, permitted});
}

void release_inline(builder &code, tree pool, tree block, const builder::arm &outside)
{
    inline_embedded(code, "pool_release", {pool, block}, {without_arguments(outside)});
}
