/* What is known of a function whose body is not here. */
#include "library.h"

#include <string.h>

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

const struct library_row *row_for(const struct ir_function *function)
{
    return function->flags & FUNCTION_LIBRARY ? libraries_find(function->symbol) : NULL;
}

bool library_is_atomic(const struct ir_function *function)
{
    return (function->flags & FUNCTION_BUILTIN) &&
           (starts_with(function->symbol, "__atomic_") || starts_with(function->symbol, "__sync_"));
}

/* `leaf` alone does not say this: it allows signal handlers, and GCC gives it to OpenMP's barriers. */
static bool only_computes(const struct ir_function *builtin)
{
    bool is_inline_code = starts_with(builtin->symbol, "__builtin_") || library_is_atomic(builtin) ||
                          strcmp(builtin->symbol, "alloca") == 0;
    return (builtin->flags & FUNCTION_PURE) ||
           ((builtin->flags & FUNCTION_LEAF) && (is_inline_code || (builtin->flags & FUNCTION_FLOATING)));
}

bool library_cannot_call_program(const struct ir_function *function)
{
    if (!(function->flags & FUNCTION_LIBRARY))
        return (function->flags & FUNCTION_MUST_REMOVE) != 0;
    const struct library_row *row = row_for(function);
    if (row)
        return !row_has(row, ROLE_COMPARISON) && !(row->flags & ROW_RUNS_PROGRAM);
    return function->allocator || only_computes(function);
}

bool library_calls_no_allocator(const struct ir_function *function)
{
    const struct library_row *row = row_for(function);
    if (function->flags & FUNCTION_NO_HEAP)
        return true;
    if (function->allocator)
        return function->allocator == ALLOCATOR_FREE && (function->flags & FUNCTION_LIBRARY);
    if (row)
        return !(row->flags & ROW_CALLS_BACK) && !row_has(row, ROLE_COMPARISON) && !row_allocation_cause(row);
    return (function->flags & FUNCTION_BUILTIN) &&
           (only_computes(function) || strcmp(function->symbol, "__builtin_frame_address") == 0);
}
