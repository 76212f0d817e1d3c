// Names and places, as the linker and the user know them.
#include "unit.h"

const char *symbol_of(tree decl)
{
    const char *symbol = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl));
    return symbol + (*symbol == '*');
}

// GCC names a clone after its origin, a dot, and more.
const char *source_name(tree decl)
{
    const char *name = DECL_NAME(decl) ? IDENTIFIER_POINTER(DECL_NAME(decl)) : "";
    const char builtin[] = "__builtin_";
    if (!strncmp(name, builtin, strlen(builtin)))
        name += strlen(builtin);
    return strchr(name, '.') ? arena_format("%.*s", int(strcspn(name, ".")), name) : name;
}

// A call that seems to stand at the function's own definition is one of the parts that GCC split it into.
tree inlined_function(tree scope)
{
    tree origin = inlined_function_outer_scope_p(scope) ? BLOCK_ABSTRACT_ORIGIN(scope) : NULL_TREE;
    bool is_call = origin && TREE_CODE(origin) == FUNCTION_DECL &&
                   LOCATION_LOCUS(BLOCK_SOURCE_LOCATION(scope)) != DECL_SOURCE_LOCATION(origin);
    return is_call ? origin : NULL_TREE;
}

std::vector<tree> inlined_calls(tree scope)
{
    std::vector<tree> calls;
    for (; scope && TREE_CODE(scope) == BLOCK; scope = BLOCK_SUPERCONTEXT(scope))
        if (inlined_function(scope))
            calls.push_back(scope);
    std::reverse(calls.begin(), calls.end());
    return calls;
}

position position_of(location_t location)
{
    expanded_location place = expand_location(location);
    return {LOCATION_LOCUS(location), place.file ? place.file : "", uint32_t(place.line),
            uint32_t(place.column)};
}
