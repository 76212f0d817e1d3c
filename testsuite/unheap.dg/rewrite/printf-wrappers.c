/* A block may be printed through the program's own wrappers, if every caller's format is known to be plain. */
/* { dg-options "-O2 -fno-ipa-icf" } */
#include "support/probe.h"

#include <stdarg.h>

static char line[64];

#define WRAPPER(linkage, name)                         \
    linkage NOINLINE void name(const char *format, ...) \
    {                                                  \
        va_list rest;                                  \
        va_start(rest, format);                        \
        vsnprintf(line, sizeof line, format, rest);    \
        va_end(rest);                                  \
    }

#define USER(name, call)                        \
    CASE int name(size_t size)                  \
    {                                           \
        char *text = calloc(size, 1);           \
        memset(text, 'a', size - 1);            \
        call;                                   \
        free(text);                             \
        return strcmp(line, "<aaa>") == 0;      \
    }

static NOINLINE void print_list(int level, const char *format, va_list rest)
{
    vsnprintf(line, sizeof line - level, format, rest);
}

static NOINLINE void print_at(int level, const char *format, ...)
{
    va_list rest;
    va_start(rest, format);
    print_list(level, format, rest);
    va_end(rest);
}

WRAPPER(static, print)
WRAPPER(static, print_anything)
WRAPPER(static, print_by_pointer)
WRAPPER(extern, print_for_others)
void (*volatile printer)(const char *, ...) = print_by_pointer;
char changing[] = "<%s>";

USER(directly, print("<%s>", text))
USER(by_choice, print(size > 9 ? "%.9s" : "<%s>", text))
USER(by_two_layers, print_at((int)size, "<%s>", text))
USER(beside_unknown_format, (print_anything(changing, "x"), print_anything("<%s>", text)))
USER(address_is_taken, print_by_pointer("<%s>", text))
USER(exported, print_for_others("<%s>", text))

int main(void)
{
    EXPECT(directly(4), 0);
    EXPECT(by_choice(4), 0);
    EXPECT(by_two_layers(4), 0);
    EXPECT(beside_unknown_format(4), 1);
    EXPECT(address_is_taken(4), 1);
    EXPECT(exported(4), 1);
}
