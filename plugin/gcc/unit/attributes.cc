// The attributes behind the macros of unheap.h. Those that unheap adds itself have a space in their names, so
// no source can spell them.
#include "unit.h"

namespace
{

const char borrows_name[] = "unheap_borrows";
const char borrowing_type_name[] = "unheap borrowing type";
const char no_heap_name[] = "unheap_no_heap";
const char stack_first_name[] = "unheap_stack_first";
const char must_remove_name[] = "unheap_must_remove";
const char scalars_name[] = "unheap scalars";
const char share_name[] = "unheap share";
const double whole_share = 1e12; // An attribute holds integers.
const unsigned most_borrowed = 64;

tree check_function(tree *node, tree name, tree, int, bool *refused)
{
    if (TREE_CODE(*node) != FUNCTION_DECL) {
        error_at(DECL_SOURCE_LOCATION(*node), "%qs applies only to functions", IDENTIFIER_POINTER(name));
        *refused = true;
    }
    return NULL_TREE;
}

bool names_pointer_parameter(tree function_type, tree position)
{
    if (!tree_fits_uhwi_p(position) || integer_zerop(position) || tree_to_uhwi(position) > most_borrowed)
        return false;
    tree parameter = chain_index(tree_to_uhwi(position) - 1, TYPE_ARG_TYPES(function_type));
    return parameter && POINTER_TYPE_P(TREE_VALUE(parameter));
}

// On anything but a function it goes to the function's type, which a call keeps.
tree check_borrows_attribute(tree *node, tree name, tree arguments, int, bool *refused)
{
    tree type = POINTER_TYPE_P(TREE_TYPE(*node)) ? TREE_TYPE(TREE_TYPE(*node)) : TREE_TYPE(*node);
    *refused = TREE_CODE(type) != FUNCTION_TYPE;
    if (*refused)
        error_at(DECL_SOURCE_LOCATION(*node),
                 "%qs applies only to functions, pointers to them, and their types",
                 IDENTIFIER_POINTER(name));
    for (tree argument = arguments; argument && !*refused; argument = TREE_CHAIN(argument))
        if (!names_pointer_parameter(type, TREE_VALUE(argument))) {
            error_at(
                DECL_SOURCE_LOCATION(*node),
                "each argument of %qs must be the position of a pointer parameter of %qs, counted from 1",
                IDENTIFIER_POINTER(name), source_name(*node));
            *refused = true;
        }
    if (!*refused && TREE_CODE(*node) != FUNCTION_DECL) {
        decl_attributes(node, build_tree_list(get_identifier(borrowing_type_name), arguments), 0);
        *refused = true;
    }
    return NULL_TREE;
}

attribute_spec type_attribute(const char *name)
{
    attribute_spec attribute = function_attribute(name, 1, -1, nullptr);
    attribute.decl_required = false;
    attribute.type_required = attribute.function_type_required = true;
    return attribute;
}

uint64_t positions_in(tree attributes, const char *name)
{
    uint64_t parameters = 0;
    for (tree list = attributes; (list = lookup_attribute(name, list)); list = TREE_CHAIN(list))
        for (tree argument = TREE_VALUE(list); argument; argument = TREE_CHAIN(argument))
            parameters |= uint64_t{1} << (tree_to_uhwi(TREE_VALUE(argument)) - 1);
    return parameters;
}

uint64_t borrowed_by_type(tree type)
{
    type = type && POINTER_TYPE_P(type) ? TREE_TYPE(type) : type;
    return type ? positions_in(TYPE_ATTRIBUTES(type), borrowing_type_name) : 0;
}

// A clone's parameters may have moved.
bool is_clone(tree decl)
{
    return strchr(symbol_of(decl), '.');
}

decltype(targetm.merge_type_attributes) merge_as_target_does;

// The type of `a ? f : g` would have the attributes of either, though only one of them made the promise.
tree merge_promises(tree first, tree second)
{
    tree merged = merge_as_target_does(first, second);
    bool agree = positions_in(TYPE_ATTRIBUTES(first), borrowing_type_name) ==
                 positions_in(TYPE_ATTRIBUTES(second), borrowing_type_name);
    return agree ? merged : remove_attribute(borrowing_type_name, copy_list(merged));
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
        type_attribute(borrowing_type_name),
        function_attribute(no_heap_name, 0, 0, keep_whole),
        function_attribute(stack_first_name, 0, 0, keep_whole),
        function_attribute(must_remove_name, 0, 0, check_function),
    };
    for (const attribute_spec &attribute : attributes)
        register_attribute(&attribute);
    merge_as_target_does = std::exchange(targetm.merge_type_attributes, merge_promises);
}

uint64_t borrowed_parameters(tree decl)
{
    return is_clone(decl)
               ? 0
               : positions_in(DECL_ATTRIBUTES(decl), borrows_name) | borrowed_by_type(TREE_TYPE(decl));
}

uint64_t borrowed_arguments(gcall *call)
{
    tree decl = gimple_call_fndecl(call);
    if (decl && is_clone(decl))
        return 0;
    return borrowed_by_type(gimple_call_fntype(call)) | (decl ? borrowed_parameters(decl) : 0);
}

uint32_t assertions_of(tree decl)
{
    return flag_if(lookup_attribute(no_heap_name, DECL_ATTRIBUTES(decl)), FUNCTION_NO_HEAP) |
           flag_if(lookup_attribute(stack_first_name, DECL_ATTRIBUTES(decl)), FUNCTION_STACK_FIRST);
}

void declare_no_heap(tree decl)
{
    if (!assertions_of(decl))
        add_attribute(decl, no_heap_name);
}

bool is_must_remove(tree decl)
{
    return lookup_attribute(must_remove_name, DECL_ATTRIBUTES(decl));
}

void add_attribute(tree decl, const char *name, tree value)
{
    DECL_ATTRIBUTES(decl) = tree_cons(get_identifier(name), value, DECL_ATTRIBUTES(decl));
}

void note_link_share(tree decl, link_share link)
{
    add_attribute(decl, share_name,
                  tree_cons(NULL_TREE, build_int_cst(sizetype, int64_t(link.share * whole_share)),
                            build_tree_list(NULL_TREE, build_int_cst(sizetype, link.call_count))));
}

link_share link_share_of(tree decl)
{
    tree noted = lookup_attribute(share_name, DECL_ATTRIBUTES(decl));
    if (!noted)
        return {};
    tree numbers = TREE_VALUE(noted);
    return {double(tree_to_shwi(TREE_VALUE(numbers))) / whole_share,
            tree_to_shwi(TREE_VALUE(TREE_CHAIN(numbers)))};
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
