// The attributes behind the macros of unheap.h. Those that unheap adds itself have a space in their names, so
// no source can spell them.
#include "unit.h"

namespace
{

const char borrows_name[] = "unheap_borrows";
const char no_heap_name[] = "unheap_no_heap";
const char must_remove_name[] = "unheap_must_remove";
const char scalars_name[] = "unheap scalars";
const unsigned most_borrowed = 64;

tree check_function(tree *node, tree name, tree, int, bool *refused)
{
    if (TREE_CODE(*node) != FUNCTION_DECL) {
        error_at(DECL_SOURCE_LOCATION(*node), "%qs applies only to functions", IDENTIFIER_POINTER(name));
        *refused = true;
    }
    return NULL_TREE;
}

bool names_pointer_parameter(tree function, tree position)
{
    if (!tree_fits_uhwi_p(position) || integer_zerop(position) || tree_to_uhwi(position) > most_borrowed)
        return false;
    tree parameter = chain_index(tree_to_uhwi(position) - 1, TYPE_ARG_TYPES(TREE_TYPE(function)));
    return parameter && POINTER_TYPE_P(TREE_VALUE(parameter));
}

tree check_borrows_attribute(tree *node, tree name, tree arguments, int flags, bool *refused)
{
    check_function(node, name, arguments, flags, refused);
    for (tree argument = arguments; argument && !*refused; argument = TREE_CHAIN(argument))
        if (!names_pointer_parameter(*node, TREE_VALUE(argument))) {
            error_at(
                DECL_SOURCE_LOCATION(*node),
                "each argument of %qs must be the position of a pointer parameter of %qs, counted from 1",
                IDENTIFIER_POINTER(name), source_name(*node));
            *refused = true;
        }
    return NULL_TREE;
}

// The assertion is about one frame, so the function has to remain one.
tree keep_whole(tree *node, tree name, tree arguments, int flags, bool *refused)
{
    check_function(node, name, arguments, flags, refused);
    if (!*refused && !lookup_attribute("always_inline", DECL_ATTRIBUTES(*node))) {
        DECL_UNINLINABLE(*node) = 1;
        TREE_USED(*node) = DECL_PRESERVE_P(*node) = 1;
    }
    return NULL_TREE;
}

} // namespace

void register_attributes(void *, void *)
{
    static const attribute_spec attributes[] = {
        function_attribute(borrows_name, 1, -1, check_borrows_attribute),
        function_attribute(no_heap_name, 0, 0, keep_whole),
        function_attribute(must_remove_name, 0, 0, check_function),
    };
    for (const attribute_spec &attribute : attributes)
        register_attribute(&attribute);
}

uint64_t borrowed_parameters(tree decl)
{
    uint64_t parameters = 0;
    // A clone's parameters may have moved.
    if (strchr(symbol_of(decl), '.'))
        return 0;
    for (tree list = DECL_ATTRIBUTES(decl); (list = lookup_attribute(borrows_name, list));
         list = TREE_CHAIN(list))
        for (tree argument = TREE_VALUE(list); argument; argument = TREE_CHAIN(argument))
            parameters |= uint64_t{1} << (tree_to_uhwi(TREE_VALUE(argument)) - 1);
    return parameters;
}

bool asserts_no_heap(tree decl)
{
    return lookup_attribute(no_heap_name, DECL_ATTRIBUTES(decl));
}

bool is_must_remove(tree decl)
{
    return lookup_attribute(must_remove_name, DECL_ATTRIBUTES(decl));
}

void add_attribute(tree decl, const char *name, tree value)
{
    DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(name), value, DECL_ATTRIBUTES(decl));
}

void note_scalars(tree decl)
{
    if (!has_scalars(decl))
        add_attribute(decl, scalars_name);
}

bool has_scalars(tree decl)
{
    return lookup_attribute(scalars_name, DECL_ATTRIBUTES(decl));
}
