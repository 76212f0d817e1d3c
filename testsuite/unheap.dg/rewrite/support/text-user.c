/* Three allocations a call, all in text.c. */
#include "text.h"

#include <string.h>

size_t doubled_length(const char *word)
{
    struct text *text = text_new(word);
    text_append(text, word);
    size_t length = strlen(text->bytes);
    text_free(text);
    return length;
}
