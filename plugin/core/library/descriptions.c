/* The libraries that are known: the C library, GLib, and those that the user describes. */
#define _GNU_SOURCE 1
#include "library.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { LIBC };

static LIST(struct library) libraries;
static bool omits_glib;

static void add_built_in(const char *text)
{
    struct library library = {0};
    uint32_t line = 0;
    const char *error = library_parse(text, strlen(text), &library, &line);
    if (error)
        check_failed(error, "a built-in description", (int)line);
    PUSH(libraries, library);
}

static void start(void)
{
    if (libraries.count)
        return;
    add_built_in(libc_description);
    if (!omits_glib)
        add_built_in(glib_description);
}

const char *libraries_add(const char *path)
{
    struct library library = {0};
    uint32_t line = 0;
    char *text = NULL;
    size_t room = 0;
    FILE *file = fopen(path, "r");
    /* Up to the end, or to a zero, which the parser then refuses. */
    ssize_t size = file ? getdelim(&text, &room, '\0', file) : -1;
    const char *error = !file || ferror(file) ? arena_format("%s: %s", path, strerror(errno)) : NULL;
    if (!error && (error = library_parse(size > 0 ? text : "", (size_t)larger(size, 0), &library, &line)))
        error = arena_format("%s:%u: %s", path, line, error);
    if (file)
        (void)fclose(file);
    free(text);
    start();
    if (!error)
        PUSH(libraries, library);
    return error;
}

void libraries_omit_glib(void)
{
    omits_glib = true;
}

static int compare_symbol_with_row(const void *symbol, const void *row)
{
    return strcmp(symbol, ((const struct library_row *)row)->symbol);
}

/* Sets *OWNER to the index of the library that has the row; LIBC if there is none. */
static const struct library_row *find(const char *symbol, uint32_t *owner)
{
    const struct library_row *row = NULL;
    start();
    for (*owner = libraries.count; !row && *owner > LIBC;) {
        const struct library *library = &libraries.at[--*owner];
        if (library->rows.count)
            row =
                bsearch(symbol, library->rows.at, library->rows.count, sizeof *row, compare_symbol_with_row);
    }
    return row;
}

const struct library_row *libraries_find(const char *symbol)
{
    uint32_t owner = LIBC;
    return find(symbol, &owner);
}

bool libc_has(const char *symbol)
{
    uint32_t owner = LIBC;
    return find(symbol, &owner) ? owner == LIBC : allocator_named(symbol) != ALLOCATOR_NONE;
}

bool libraries_want_header(const char *symbol)
{
    uint32_t owner = LIBC;
    find(symbol, &owner);
    return libraries.at[owner].headers.count;
}

/* Another library's headers may be in any folder. */
static bool matches(const char *pattern, const char *path, bool in_any_folder)
{
    const char *slash = in_any_folder ? strchr(path, '/') : NULL;
    return fnmatch(pattern, path, FNM_PATHNAME) == 0 || (slash && matches(pattern, slash + 1, true));
}

bool libraries_accept_header(const char *symbol, const char *path)
{
    uint32_t owner = LIBC;
    find(symbol, &owner);
    EACH (pattern, libraries.at[owner].headers)
        if (matches(*pattern, path, owner != LIBC))
            return true;
    return false;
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
