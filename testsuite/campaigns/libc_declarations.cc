// SPDX-License-Identifier: GPL-3.0-or-later
// A plugin that prints what GCC knows of each external function and each builtin, as one JSON object a line.
// libc_headers.py builds it and reads the result.
// clang-format off
#include "gcc-plugin.h"
#include "tree.h"
#include "stringpool.h"
#include "attribs.h"
#include "attr-fnspec.h"
#include "calls.h"
// clang-format on

int plugin_is_GPL_compatible;

namespace
{

const char *truth(bool value)
{
    return value ? "true" : "false";
}

const char *kind_of(tree type)
{
    if (!POINTER_TYPE_P(type))
        return VOID_TYPE_P(type) ? "void" : "number";
    return FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type)) ? "function" : "pointer";
}

bool holds_pointer(tree type)
{
    if (TREE_CODE(type) == ARRAY_TYPE)
        return holds_pointer(TREE_TYPE(type));
    if (RECORD_OR_UNION_TYPE_P(type))
        for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
            if (holds_pointer(TREE_TYPE(field)))
                return true;
    return POINTER_TYPE_P(type);
}

void print_pointee(tree pointee, const attr_access *access)
{
    // A parameter that is written as an array says how many elements it has.
    long count = access && access->minsize && access->minsize != HOST_WIDE_INT_M1U ? access->minsize : 1;
    printf(R"(, "is_const": %s, "holds_pointer": %s, "size": %ld)", truth(TYPE_READONLY(pointee)),
           truth(holds_pointer(pointee)), COMPLETE_TYPE_P(pointee) ? count * int_size_in_bytes(pointee) : 0);
}

void print_access(const attr_access &access)
{
    printf(R"(, "access": {"reads": %s, "writes": %s, "length": %d})",
           truth(access.mode == access_read_only || access.mode == access_read_write),
           truth(access.mode == access_write_only || access.mode == access_read_write),
           access.sizarg == UINT_MAX ? 0 : int(access.sizarg) + 1);
}

void print_parameter(tree type, const attr_access *access)
{
    // The socket functions take their addresses so.
    if (TREE_CODE(type) == UNION_TYPE && TYPE_TRANSPARENT_AGGR(type))
        type = TREE_TYPE(TYPE_FIELDS(type));
    printf(R"({"kind": "%s")", kind_of(type));
    if (!POINTER_TYPE_P(type))
        printf(R"(, "holds_pointer": %s)", truth(holds_pointer(type)));
    else if (!FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type)))
        print_pointee(TREE_TYPE(type), access);
    if (POINTER_TYPE_P(type) && access && access->mode != access_deferred)
        print_access(*access);
    printf("}");
}

void print_function(tree decl, const char *file)
{
    tree type = TREE_TYPE(decl);
    const char *name = IDENTIFIER_POINTER(DECL_NAME(decl));
    const char *symbol =
        DECL_ASSEMBLER_NAME_SET_P(decl) ? IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl)) : name;
    attr_fnspec fnspec = fndecl_built_in_p(decl, BUILT_IN_NORMAL) ? builtin_fnspec(decl) : attr_fnspec("");
    printf(R"({"name": "%s", "symbol": "%s", "file": "%s", "fnspec": "%s", )", name,
           symbol + (*symbol == '*'), file, fnspec.known_p() ? fnspec.get_str() : "");
    printf(R"("result": "%s", "returns_twice": %s, "is_variadic": %s, "parameters": [)",
           kind_of(TREE_TYPE(type)), truth(flags_from_decl_or_type(decl) & ECF_RETURNS_TWICE),
           truth(stdarg_p(type)));
    rdwr_map accesses;
    init_attr_rdwr_indices(&accesses, TYPE_ATTRIBUTES(type));
    int index = 0;
    for (tree list = TYPE_ARG_TYPES(type); list && !VOID_TYPE_P(TREE_VALUE(list)); list = TREE_CHAIN(list)) {
        printf("%s", index ? ", " : "");
        print_parameter(TREE_VALUE(list), accesses.get(index++));
    }
    printf("]}\n");
}

void print_declaration(void *declared, void *)
{
    tree decl = static_cast<tree>(declared);
    if (TREE_CODE(decl) == FUNCTION_DECL && TREE_PUBLIC(decl))
        print_function(decl, LOCATION_FILE(input_location));
}

// Before any header changes their types. Some, such as __memcpy_chk, are in no header.
void print_builtins(void *, void *)
{
    for (int code = BUILT_IN_NONE + 1; code < END_BUILTINS; code++)
        if (tree decl = builtin_decl_explicit(built_in_function(code)))
            if (DECL_ASSEMBLER_NAME_SET_P(decl) && prototype_p(TREE_TYPE(decl)))
                print_function(decl, "");
}

} // namespace

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *)
{
    register_callback(plugin->base_name, PLUGIN_START_UNIT, print_builtins, nullptr);
    register_callback(plugin->base_name, PLUGIN_FINISH_DECL, print_declaration, nullptr);
    return 0;
}
