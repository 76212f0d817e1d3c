/* Looks up the C library's names. */
#include "library.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { NONE = LIBC_NO_LENGTH };

static const struct libc_row rows[] = {
#define ROW(name, type, arguments, result, length, may_allocate)                                             \
    {#name, type, arguments, LIBC_RETURNS_##result, length, may_allocate},
#include "libc-rows.def"
#undef ROW
};

static int compare_symbol_with_row(const void *symbol, const void *row)
{
    return strcmp(symbol, ((const struct libc_row *)row)->name);
}

const struct libc_row *libc_find(const char *symbol)
{
    return bsearch(symbol, rows, sizeof rows / sizeof *rows, sizeof *rows, compare_symbol_with_row);
}

bool libc_keeps_byte(const struct libc_row *row, unsigned argument)
{
    return row && argument < strlen(row->arguments) && row->arguments[argument] == LIBC_BYTE;
}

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
    [ALLOCATOR_MOVE] = {"unheap.move", "p(pz)", 0},
    [ALLOCATOR_FREE] = {"free", "v(p)", 0},
};

const char libc_errno_symbol[] = "__errno_location";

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

const char *libc_type_of(const char *symbol)
{
    const struct libc_row *row = libc_find(symbol);
    return row ? row->type : allocators[allocator_named(symbol)].type;
}

size_t libc_folder_length(const char *path)
{
    static const char *const landmarks[] = {"/stdc-predef.h", "/sys/cdefs.h"};
    for (size_t i = 0; i < sizeof landmarks / sizeof *landmarks; i++) {
        size_t length = strlen(landmarks[i]);
        if (strlen(path) >= length && strcmp(path + strlen(path) - length, landmarks[i]) == 0)
            return strlen(path) - length + 1;
    }
    return 0;
}

bool libc_is_header(const char *path)
{
    static const char *const patterns[] = {
        "assert.h",   "bits/*.h",     "ctype.h",    "dirent.h", "err.h",    "errno.h",  "fcntl.h",
        "inttypes.h", "locale.h",     "malloc.h",   "search.h", "stdio.h",  "stdlib.h", "string.h",
        "strings.h",  "sys/socket.h", "sys/stat.h", "time.h",   "unistd.h", "wchar.h",  "wctype.h",
    };
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (fnmatch(patterns[i], path, FNM_PATHNAME) == 0)
            return true;
    return false;
}
