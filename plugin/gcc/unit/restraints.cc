// Holds back those of GCC's IPA passes that would leave bodies which mean less than the reader takes them to.
#include "unit.h"

namespace
{

bool may_rewrite_unit()
{
    cgraph_node *node = nullptr;
    bool allocates = false;
    bool may_rewrite = false;
    FOR_EACH_FUNCTION (node) {
        const library_row *row = described_allocator(node->decl);
        allocator named = row ? row->allocator : allocator_named(symbol_of(node->decl));
        allocates |= named != ALLOCATOR_NONE && named != ALLOCATOR_FREE;
        may_rewrite |= node->definition && !early_stand_down_cause(node->decl);
    }
    return allocates && may_rewrite && !options.analyze_only;
}

// GCC folds functions whose types and ranges differ, and the one that is left serves the others' callers.
void keep_functions_apart()
{
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node)
        add_attribute(node->decl, "no_icf");
}

// -fipa-sra would move a load that may pun to a caller in which none does.
void keep_puns_in_place()
{
    cgraph_node *node = nullptr;
    bool any_is_strict = false;
    FOR_EACH_DEFINED_FUNCTION (node)
        any_is_strict |= opt_for_fn(node->decl, flag_strict_aliasing);
    FOR_EACH_DEFINED_FUNCTION (node)
        if (any_is_strict && !opt_for_fn(node->decl, flag_strict_aliasing))
            node->can_change_signature = false;
}

} // namespace

void restrain_ipa_passes()
{
    if (!may_rewrite_unit())
        return;
    keep_functions_apart();
    keep_puns_in_place();
}
