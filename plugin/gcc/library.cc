// Recognizes the C library's functions. A program may have its own `read` in another file, so a name counts
// only if GCC knows it as a builtin or a system header declares it.
#include "program.h"

extern "C" {
#include "../core/libc.h"
}

const char *symbol_of(tree decl)
{
    const char *symbol = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(decl));
    return symbol + (*symbol == '*');
}

static bool is_defined_here(tree decl)
{
    cgraph_node *node = cgraph_node::get(decl);
    return node && (node->in_other_partition || (node->definition && !DECL_EXTERNAL(decl)));
}

bool is_library(tree decl)
{
    return (fndecl_built_in_p(decl) || DECL_IN_SYSTEM_HEADER(decl)) && TREE_PUBLIC(decl) &&
           !is_defined_here(decl);
}

allocator allocator_of(tree decl)
{
    // The C standard reserves these names. A program that defines them makes unheap stand down.
    return decl && TREE_PUBLIC(decl) && (!is_defined_here(decl) || stand_down_reason(decl))
               ? allocator_named(symbol_of(decl))
               : ALLOCATOR_NONE;
}

const libc_row *library_row(tree decl)
{
    return is_library(decl) ? libc_find(symbol_of(decl)) : nullptr;
}

bool cannot_call_program(tree decl)
{
    if (allocator_of(decl) || is_must_remove(decl))
        return true;
    if (const libc_row *row = library_row(decl))
        return !strchr(row->arguments, LIBC_COMPARISON);
    return is_library(decl) && (flags_from_decl_or_type(decl) & (ECF_LEAF | ECF_CONST));
}

bool is_noreturn(tree decl)
{
    return flags_from_decl_or_type(decl) & ECF_NORETURN;
}

static bool only_ends_process(cgraph_node *node, int depth)
{
    for (cgraph_edge *edge = node->callees; edge; edge = edge->next_callee) {
        tree callee = edge->callee->decl;
        bool harmless = is_library(callee) && (libc_ends_process(symbol_of(callee)) ||
                                               (cannot_call_program(callee) && !is_noreturn(callee)));
        bool visible = !edge->inline_failed || function_with_body(callee);
        if (!harmless &&
            !(visible && depth && only_ends_process(edge->callee->ultimate_alias_target(), depth - 1)))
            return false;
    }
    return !node->indirect_calls;
}

bool ends_process(tree decl)
{
    const int depth = 3;
    if (is_library(decl))
        return libc_ends_process(symbol_of(decl));
    ir_function *function = function_with_body(decl);
    return function && is_noreturn(decl) && only_ends_process(node_of(function), depth);
}
