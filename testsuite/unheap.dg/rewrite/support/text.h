/* A small library, for tests that cross files. */
#pragma once
#include <stddef.h>

struct text { char *bytes; size_t length; };

struct text *text_new(const char *start);
void text_append(struct text *text, const char *more);
void text_free(struct text *text);
size_t doubled_length(const char *word);
