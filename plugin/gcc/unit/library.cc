// Recognizes the functions that descriptions mean. A program or another library may have a `send` of its own,
// so a name is not enough. It must be GCC's builtin, or be declared by one of the description's headers with
// the parameters of its row. Both follow the language standard in force, and -fno-builtin-NAME.
//
// Only a compile step can tell. It leaves its findings in attributes that no source can spell.
#include "unit.h"

namespace
{

// On a declaration that is a library's, though no builtin.
const char library_attribute[] = "unheap library";
// On each definition in a file: the libraries' names that mean something else there.
const char namesakes_attribute[] = "unheap namesakes";

bool is_defined_here(tree decl)
{
    cgraph_node *node = cgraph_node::get(decl);
    return node && (node->in_other_partition || (node->definition && !DECL_EXTERNAL(decl)));
}

libc_type letter_for(tree type)
{
    if (POINTER_TYPE_P(type) && FUNC_OR_METHOD_TYPE_P(TREE_TYPE(type)))
        return LIBC_FUNCTION_POINTER;
    if (POINTER_TYPE_P(type))
        return TYPE_READONLY(TREE_TYPE(type)) ? LIBC_CONST_POINTER : LIBC_POINTER;
    const std::pair<tree, libc_type> others[] = {
        {void_type_node, LIBC_VOID},          {integer_type_node, LIBC_INT},
        {unsigned_type_node, LIBC_UNSIGNED},  {long_integer_type_node, LIBC_LONG},
        {long_unsigned_type_node, LIBC_SIZE}, {float_type_node, LIBC_FLOAT},
        {double_type_node, LIBC_DOUBLE},      {long_double_type_node, LIBC_LONG_DOUBLE}};
    for (const auto &other : others)
        if (types_compatible_p(type, other.first))
            return other.second;
    return LIBC_OTHER_TYPE;
}

// Those from which this file has included the C library's headers.
std::set<std::string> library_folders()
{
    std::set<std::string> folders;
    for (unsigned i = 0; i < LINEMAPS_ORDINARY_USED(line_table); i++) {
        const char *path = LINEMAP_FILE(LINEMAPS_ORDINARY_MAP_AT(line_table, i));
        if (size_t length = libc_folder_length(path))
            folders.emplace(path, length);
    }
    return folders;
}

bool is_integer(tree type)
{
    return INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) <= TYPE_PRECISION(size_type_node);
}

bool may_have_roles(tree type, uint32_t roles)
{
    if (roles & ROLES_OF_NUMBERS)
        return roles & (ROLE_SIZE | ROLE_LENGTH | ROLE_FLAG) ? is_integer(type) : !POINTER_TYPE_P(type);
    return POINTER_TYPE_P(type) || (TREE_CODE(type) == UNION_TYPE && TYPE_TRANSPARENT_AGGR(type)) ||
           (roles == ROLE_KEPT && AGGREGATE_TYPE_P(type));
}

bool may_be_result(tree type, const library_row *row)
{
    if (row->allocator == ALLOCATOR_FREE)
        return VOID_TYPE_P(type);
    if (row_has(row, ROLE_NEW))
        return is_integer(type);
    return POINTER_TYPE_P(type) || !(row->returned || row->returned_inside || row->allocator);
}

bool is_declared_in_header(tree decl, const std::set<std::string> &folders)
{
    const char *path = DECL_SOURCE_FILE(decl);
    auto holds_header = [&](const std::string &folder) {
        return !strncmp(path, folder.c_str(), folder.size()) &&
               libraries_accept_header(symbol_of(decl), path + folder.size());
    };
    if (!libc_has(symbol_of(decl)))
        return libraries_accept_header(symbol_of(decl), path);
    return DECL_IN_SYSTEM_HEADER(decl) && std::any_of(folders.begin(), folders.end(), holds_header);
}

bool is_declared_by_library(tree decl, const std::set<std::string> &folders)
{
    const library_row *row = libraries_find(symbol_of(decl));
    const char *type = allocator_type(allocator_named(symbol_of(decl)));
    return (row ? has_shape_of(TREE_TYPE(decl), row) : type && type_letters(TREE_TYPE(decl)) == type) &&
           is_declared_in_header(decl, folders) && !disables_builtin(source_name(decl)) &&
           !disables_builtin(symbol_of(decl));
}

// A user's description that names no header speaks of any function of that name.
bool needs_no_header(tree decl)
{
    const library_row *row = libraries_find(symbol_of(decl));
    return row && !libraries_want_header(row->symbol) && has_shape_of(TREE_TYPE(decl), row);
}

} // namespace

std::string type_letters(tree function_type)
{
    std::string text = {char(letter_for(TREE_TYPE(function_type))), '('};
    for (tree list = TYPE_ARG_TYPES(function_type); list && !VOID_TYPE_P(TREE_VALUE(list));
         list = TREE_CHAIN(list))
        text += char(letter_for(TREE_VALUE(list)));
    if (stdarg_p(function_type))
        text += char(LIBC_UNNAMED);
    return text + ')';
}

bool has_shape_of(tree function_type, const library_row *row)
{
    tree list = TYPE_ARG_TYPES(function_type);
    EACH (parameter, row->parameters) {
        if (!list || VOID_TYPE_P(TREE_VALUE(list)) || !may_have_roles(TREE_VALUE(list), parameter->roles))
            return false;
        list = TREE_CHAIN(list);
    }
    return (row->flags & ROW_VARIADIC ? !list && stdarg_p(function_type)
                                      : list && VOID_TYPE_P(TREE_VALUE(list))) &&
           may_be_result(TREE_TYPE(function_type), row);
}

void mark_library()
{
    std::set<std::string> folders = library_folders();
    tree namesakes = NULL_TREE;
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION (node) {
        tree decl = node->decl;
        bool is_named = DECL_EXTERNAL(decl) && !fndecl_built_in_p(decl) &&
                        (libraries_find(symbol_of(decl)) || libc_has(symbol_of(decl)));
        if (is_named && is_declared_by_library(decl, folders))
            add_attribute(decl, library_attribute);
        else if (is_named)
            namesakes =
                tree_cons(NULL_TREE, build_string(strlen(symbol_of(decl)) + 1, symbol_of(decl)), namesakes);
        // Under -fexceptions, a call that may throw could not be rewritten in the scope of a cleanup.
        if (is_named && described_allocator(decl) && !options.analyze_only)
            TREE_NOTHROW(decl) = 1;
    }
    FOR_EACH_DEFINED_FUNCTION (node)
        if (flag_generate_lto)
            add_attribute(node->decl, namesakes_attribute, namesakes);
}

// The link step keeps builtins apart from their namesakes, but merges all other declarations of one name.
void reconcile_library()
{
    std::set<std::string> doubtful;
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION (node) {
        tree found = lookup_attribute(namesakes_attribute, DECL_ATTRIBUTES(node->decl));
        for (tree name = found ? TREE_VALUE(found) : NULL_TREE; name; name = TREE_CHAIN(name))
            doubtful.insert(TREE_STRING_POINTER(TREE_VALUE(name)));
        // Nothing is known of the options of a file that was compiled without unheap.
        for (cgraph_edge *call = node->callees; in_lto_p && !found && call; call = call->next_callee)
            doubtful.insert(symbol_of(call->callee->decl));
    }
    FOR_EACH_FUNCTION (node)
        if (lookup_attribute(library_attribute, DECL_ATTRIBUTES(node->decl)) &&
            doubtful.count(symbol_of(node->decl)))
            DECL_ATTRIBUTES(node->decl) =
                remove_attribute(library_attribute, copy_list(DECL_ATTRIBUTES(node->decl)));
}

bool is_library(tree decl)
{
    bool is_known = fndecl_built_in_p(decl) || lookup_attribute(library_attribute, DECL_ATTRIBUTES(decl)) ||
                    allocator_named(symbol_of(decl)) == ALLOCATOR_MOVE || needs_no_header(decl);
    return is_known && TREE_PUBLIC(decl) && !is_defined_here(decl);
}

const library_row *row_of(tree decl)
{
    const library_row *row =
        decl && TREE_PUBLIC(decl) && !is_defined_here(decl) ? libraries_find(symbol_of(decl)) : nullptr;
    return row && is_library(decl) ? row : nullptr;
}

const library_row *described_allocator(tree decl)
{
    const library_row *row = row_of(decl);
    return row && row->allocator ? row : nullptr;
}

allocator allocator_of(tree decl)
{
    if (const library_row *row = described_allocator(decl))
        return row->allocator;
    // A program that defines one of the four basic ones makes unheap stand down, and they are still counted.
    return decl && TREE_PUBLIC(decl) && (!is_defined_here(decl) || stand_down_cause(decl))
               ? allocator_named(symbol_of(decl))
               : ALLOCATOR_NONE;
}
