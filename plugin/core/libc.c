#include "libc.h"

#include <stdlib.h>
#include <string.h>

enum { NONE = LIBC_NO_LENGTH, MOST_FORMAT_ARGUMENTS = 64 };

static const struct libc_row rows[] = {
#define ROW(name, arguments, result, length, may_allocate)                                                   \
    {#name, arguments, LIBC_RETURNS_##result, length, may_allocate},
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

bool libc_ends_process(const char *symbol)
{
    static const char *const names[] = {
        "_Exit",
        "__assert",
        "__assert_fail",
        "__assert_perror_fail",
        "__builtin_trap",
        "__chk_fail",
        "__stack_chk_fail",
        "_exit",
        "abort",
        "err",
        "errx",
        "exit",
        "quick_exit",
        "verr",
        "verrx",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(symbol, names[i]) == 0)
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
