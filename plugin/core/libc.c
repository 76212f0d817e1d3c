#include "libc.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { NONE = LIBC_NO_LENGTH, MOST_FORMAT_ARGUMENTS = 64 };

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

static const struct {
    const char *name, *type;
} allocators[] = {
    [ALLOCATOR_MALLOC] = {"malloc", "p(z)"},
    [ALLOCATOR_CALLOC] = {"calloc", "p(zz)"},
    [ALLOCATOR_REALLOC] = {"realloc", "p(pz)"},
    [ALLOCATOR_REALLOCARRAY] = {"reallocarray", "p(pzz)"},
    [ALLOCATOR_ALIGNED] = {"aligned_alloc", "p(zz)"},
    [ALLOCATOR_POSIX_MEMALIGN] = {"posix_memalign", "i(pzz)"},
    [ALLOCATOR_STRDUP] = {"strdup", "p(c)"},
    [ALLOCATOR_STRNDUP] = {"strndup", "p(cz)"},
    [ALLOCATOR_MOVE] = {"unheap.move", "p(pz)"},
    [ALLOCATOR_FREE] = {"free", "v(p)"},
};

enum allocator allocator_named(const char *symbol)
{
    for (enum allocator allocator = ALLOCATOR_MALLOC; allocator <= ALLOCATOR_FREE; allocator++)
        if (strcmp(symbol, allocators[allocator].name) == 0)
            return allocator;
    return ALLOCATOR_NONE;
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

/* A width or a precision is digits, or a star that takes an argument. */
static const char *skip_amount(const char *at, unsigned *arguments)
{
    if (*at != '*')
        return at + strspn(at, "0123456789");
    ++*arguments;
    return at + 1;
}

static const char *skip_length_modifier(const char *at)
{
    if ((at[0] == 'h' || at[0] == 'l') && at[1] == at[0])
        return at + 2;
    return *at && strchr("hlqLjzZt", *at) ? at + 1 : at;
}

bool libc_printf_is_plain(const char *format, unsigned long long *text_arguments)
{
    unsigned long long text = 0;
    unsigned arguments = 0;
    for (const char *at = strchr(format, '%'); at; at = strchr(at + 1, '%')) {
        at++;
        if (*at == '%')
            continue;
        at = skip_amount(at + strspn(at, "-+ #0'I"), &arguments);
        if (*at == '.')
            at = skip_amount(at + 1, &arguments);
        at = skip_length_modifier(at);

        /* A positional argument stops here too, at its digits or its dollar sign. */
        if (!*at || !strchr("diouxXeEfFgGaAcCsSm", *at))
            return false;
        if (*at == 'm')
            continue;
        if (arguments >= MOST_FORMAT_ARGUMENTS)
            return false;
        if (*at == 's' || *at == 'S')
            text |= 1ULL << arguments;
        arguments++;
    }
    if (arguments > MOST_FORMAT_ARGUMENTS)
        return false;
    *text_arguments = text;
    return true;
}
