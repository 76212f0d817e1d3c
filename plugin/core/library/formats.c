/* Reads printf formats. */
#include "library.h"

#include <string.h>

enum { MOST_FORMAT_ARGUMENTS = 64 };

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
