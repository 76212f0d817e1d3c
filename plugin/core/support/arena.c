#include "arena.h"

#include "list.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static LIST(void *) held;

static void *arena_take(size_t size)
{
    PUSH(held, zeroed(1, size));
    return LAST(held);
}

void *arena_copy(const void *bytes, size_t size)
{
    return memcpy(arena_take(size), bytes, size);
}

const char *arena_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_take(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

size_t arena_mark(void)
{
    return held.count;
}

void arena_release_since(size_t mark)
{
    while (held.count > mark)
        free(POP(held));
}

void arena_release(void)
{
    arena_release_since(0);
    CLEAR(held);
}
