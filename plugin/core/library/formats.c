/* Reads printf formats. */
#include "library.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FORMAT_ARGUMENTS = 64,
    /* glibc keeps a number's characters on the stack if they are at most 1,022. A double may have 310 before
       its precision begins, and as many separators. */
    LARGEST_PRECISION = 400,
    /* With positions, it has 1,024 bytes of stack for the conversions, at 72 each, and as many for the
       arguments, at 24 each. */
    MOST_POSITIONAL_CONVERSIONS = 14,
    LARGEST_POSITION = 42,
};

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

/* Skips the "2$" of a conversion or of a star. */
static const char *skip_position(const char *at, unsigned long *largest)
{
    const char *end = at + strspn(at, "0123456789");
    if (end == at || *end != '$')
        return at;
    unsigned long position = strtoul(at, NULL, 10);
    *largest = position > *largest ? position : *largest;
    return end + 1;
}

static const char *skip_positional_amount(const char *at, unsigned long *largest)
{
    return *at == '*' ? skip_position(at + 1, largest) : at + strspn(at, "0123456789");
}

/* Wide text loads a converter, %m a translation, and a fortified %n the process's mappings. */
static bool conversion_avoids_heap(const char *precision, const char *modifier, const char *conversion)
{
    if (!*conversion)
        return false;
    if (strchr("cs", *conversion))
        return modifier == conversion;
    if (!strchr("eEfFgG", *conversion))
        return strchr("diouxXpaA%", *conversion) != NULL;
    bool is_double = modifier == conversion || (*modifier == 'l' && modifier + 1 == conversion);
    return (is_double || !strchr("fF", *conversion)) &&
           (!precision || (*precision != '*' && strtoul(precision, NULL, 10) <= LARGEST_PRECISION));
}

bool libc_printf_avoids_heap(const char *format)
{
    unsigned long conversions = 0;
    unsigned long largest_position = 0;
    for (const char *at = strchr(format, '%'); at; at = strchr(at + 1, '%')) {
        at = skip_position(at + 1, &largest_position);
        /* Without the flag I, which loads a converter too. */
        at = skip_positional_amount(at + strspn(at, "-+ #0'"), &largest_position);
        const char *precision = *at == '.' ? at + 1 : NULL;
        const char *modifier = precision ? skip_positional_amount(precision, &largest_position) : at;
        at = skip_length_modifier(modifier);
        if (!conversion_avoids_heap(precision, modifier, at))
            return false;
        conversions++;
    }
    return !largest_position ||
           (conversions <= MOST_POSITIONAL_CONVERSIONS && largest_position <= LARGEST_POSITION);
}
