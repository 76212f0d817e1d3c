/* The C library's allocators, and the functions that unheap itself calls. */
#include "library.h"

#include <string.h>

enum { FIRST = 1, SECOND = 2, THIRD = 4 };

static const struct {
    const char *name, *type;
    unsigned size_arguments;
} allocators[] = {
    [ALLOCATOR_MALLOC] = {"malloc", "p(z)", FIRST},
    [ALLOCATOR_CALLOC] = {"calloc", "p(zz)", FIRST | SECOND},
    [ALLOCATOR_REALLOC] = {"realloc", "p(pz)", SECOND},
    [ALLOCATOR_REALLOCARRAY] = {"reallocarray", "p(pzz)", SECOND | THIRD},
    [ALLOCATOR_ALIGNED] = {"aligned_alloc", "p(zz)", SECOND},
    [ALLOCATOR_POSIX_MEMALIGN] = {"posix_memalign", "i(pzz)", 0},
    [ALLOCATOR_STRDUP] = {"strdup", "p(c)", 0},
    [ALLOCATOR_STRNDUP] = {"strndup", "p(cz)", 0},
    [ALLOCATOR_COPY] = {"unheap.copy", NULL, 0},
    [ALLOCATOR_FORMAT] = {"unheap.format", NULL, 0},
    [ALLOCATOR_MOVE] = {"unheap.move", "p(pz)", 0},
    [ALLOCATOR_FREE] = {"free", "v(p)", 0},
};

const char libc_errno_symbol[] = "__errno_location";
const char libc_protocol_setter[] = "pthread_mutexattr_setprotocol";

enum allocator allocator_named(const char *symbol)
{
    for (enum allocator allocator = ALLOCATOR_MALLOC; allocator <= ALLOCATOR_FREE; allocator++)
        if (strcmp(symbol, allocators[allocator].name) == 0)
            return allocator;
    return ALLOCATOR_NONE;
}

const char *allocator_symbol(enum allocator allocator)
{
    return allocators[allocator].name;
}

unsigned allocator_size_arguments(const char *symbol)
{
    return allocators[allocator_named(symbol)].size_arguments;
}

bool libc_replaces_allocator(const char *symbol)
{
    enum allocator allocator = allocator_named(symbol);
    return allocator == ALLOCATOR_MALLOC || allocator == ALLOCATOR_CALLOC || allocator == ALLOCATOR_REALLOC ||
           allocator == ALLOCATOR_FREE;
}

bool libc_is_needed(const char *symbol)
{
    static const char *const others[] = {"abort",  "memcpy",  "memmove",        "memset",
                                         "strlen", "strnlen", libc_errno_symbol};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++)
        if (strcmp(symbol, others[i]) == 0)
            return true;
    return libc_replaces_allocator(symbol);
}

bool libc_concerns_cache(const char *symbol, const char *type)
{
    return (strcmp(symbol, "malloc_trim") == 0 && strcmp(type, "i(z)") == 0) ||
           (strcmp(symbol, "mallopt") == 0 && strcmp(type, "i(ii)") == 0);
}

const char *libc_formatter_for(const struct library_row *row)
{
    if (row_has(row, ROLE_FLAG))
        return row_has(row, ROLE_LIST) ? "__vsnprintf_chk" : "__snprintf_chk";
    return row_has(row, ROLE_LIST) ? "vsnprintf" : "snprintf";
}

const char *allocator_type(enum allocator allocator)
{
    return allocators[allocator].type;
}
