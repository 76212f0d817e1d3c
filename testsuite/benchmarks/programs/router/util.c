#include "util.h"
#include "log.h"
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *check(void *block)
{
    if (!block) {
        LOG(LOG_ERROR, "out of memory");
        abort();
    }
    return block;
}

void *xmalloc(size_t size)
{
    return check(malloc(size));
}
void *xcalloc(size_t count, size_t size)
{
    return check(calloc(count, size));
}
void *xrealloc(void *block, size_t size)
{
    return check(realloc(block, size));
}
char *xstrdup(const char *text)
{
    return check(strdup(text));
}

static int hex(int c)
{
    return isdigit(c) ? c - '0' : tolower(c) - 'a' + 10;
}

char *url_decode(const char *text, size_t size)
{
    char *out = xmalloc(size + 1), *end = out;
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '%') {
            if (i + 2 >= size || !isxdigit((unsigned char)text[i + 1]) ||
                !isxdigit((unsigned char)text[i + 2])) {
                free(out);
                return NULL;
            }
            *end++ = (char)(hex(text[i + 1]) << 4 | hex(text[i + 2]));
            i += 2;
        } else
            *end++ = text[i] == '+' ? ' ' : text[i];
    }
    *end = '\0';
    return out;
}

static void builder_grow(struct string_builder *builder, size_t extra)
{
    if (builder->length + extra + 1 <= builder->capacity)
        return;
    size_t capacity = builder->capacity ? builder->capacity : 64;
    while (capacity < builder->length + extra + 1)
        capacity *= 2;
    builder->data = xrealloc(builder->data, capacity);
    builder->capacity = capacity;
}

void builder_append(struct string_builder *builder, const char *text, size_t size)
{
    builder_grow(builder, size);
    memcpy(builder->data + builder->length, text, size);
    builder->length += size;
    builder->data[builder->length] = '\0';
}

void builder_puts(struct string_builder *builder, const char *text)
{
    builder_append(builder, text, strlen(text));
}

void builder_printf(struct string_builder *builder, const char *format, ...)
{
    va_list arguments, arguments_again;
    va_start(arguments, format);
    va_copy(arguments_again, arguments);
    int size = vsnprintf(NULL, 0, format, arguments);
    builder_grow(builder, (size_t)size);
    vsnprintf(builder->data + builder->length, (size_t)size + 1, format, arguments_again);
    builder->length += (size_t)size;
    va_end(arguments_again);
    va_end(arguments);
}

void builder_release(struct string_builder *builder)
{
    free(builder->data);
    memset(builder, 0, sizeof *builder);
}

struct shared_text *shared_text_new(const char *text, size_t size)
{
    struct shared_text *shared = xmalloc(sizeof *shared + size + 1);
    shared->references = 1;
    shared->length = size;
    memcpy(shared->data, text, size);
    shared->data[size] = '\0';
    return shared;
}

struct shared_text *shared_text_ref(struct shared_text *shared)
{
    shared->references++;
    return shared;
}

void shared_text_unref(struct shared_text *shared)
{
    if (shared && --shared->references == 0)
        free(shared);
}
