#include "text.h"

#include <stdlib.h>
#include <string.h>

__attribute__((noinline)) struct text *text_new(const char *start)
{
    struct text *text = malloc(sizeof *text);
    if (!text || !(text->bytes = strdup(start)))
        abort();
    text->length = strlen(start);
    return text;
}

__attribute__((noinline)) void text_append(struct text *text, const char *more)
{
    text->bytes = realloc(text->bytes, text->length + strlen(more) + 1);
    if (!text->bytes)
        abort();
    strcpy(text->bytes + text->length, more);
    text->length += strlen(more);
}

__attribute__((noinline)) void text_free(struct text *text)
{
    free(text->bytes);
    free(text);
}
