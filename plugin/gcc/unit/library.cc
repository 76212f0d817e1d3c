// Recognizes the C library's functions. A program or another library may have a `send` of its own, so a name
// is not enough. A function is the C library's if GCC takes it for its builtin, or if a standard header
// declares it with the type in the table. Both follow the language standard in force, and -fno-builtin-NAME.
//
// Only a compile step can tell. It leaves its findings in attributes that no source can spell.
#include "unit.h"

namespace
{

// On a declaration that is the C library's, though no builtin.
const char library_attribute[] = "unheap library";
// On each definition in a file: the C library's names that mean something else there.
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

bool is_declared_by_library(tree decl, const char *type, const std::set<std::string> &folders)
{
    auto holds_header = [&](const std::string &folder) {
        return !strncmp(DECL_SOURCE_FILE(decl), folder.c_str(), folder.size()) &&
               libc_is_header(DECL_SOURCE_FILE(decl) + folder.size());
    };
    return DECL_IN_SYSTEM_HEADER(decl) && std::any_of(folders.begin(), folders.end(), holds_header) &&
           type_letters(TREE_TYPE(decl)) == type && !disables_builtin(source_name(decl)) &&
           !disables_builtin(symbol_of(decl));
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

void mark_library()
{
    std::set<std::string> folders = library_folders();
    tree namesakes = NULL_TREE;
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION (node) {
        tree decl = node->decl;
        const char *type =
            DECL_EXTERNAL(decl) && !fndecl_built_in_p(decl) ? libc_type_of(symbol_of(decl)) : nullptr;
        if (type && is_declared_by_library(decl, type, folders))
            add_attribute(decl, library_attribute);
        else if (type)
            namesakes =
                tree_cons(NULL_TREE, build_string(strlen(symbol_of(decl)) + 1, symbol_of(decl)), namesakes);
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
                    allocator_named(symbol_of(decl)) == ALLOCATOR_MOVE;
    return is_known && TREE_PUBLIC(decl) && !is_defined_here(decl);
}

allocator allocator_of(tree decl)
{
    // A program that defines one of the four basic ones makes unheap stand down, and they are still counted.
    return decl && TREE_PUBLIC(decl) && (!is_defined_here(decl) || stand_down_cause(decl))
               ? allocator_named(symbol_of(decl))
               : ALLOCATOR_NONE;
}
