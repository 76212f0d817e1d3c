/* A constructor returns a shared empty object, its own argument, or a fresh block. */
#include "../rewrite/support/probe.h"

static char empty[1];

static NOINLINE char *unescaped(char *text)
{
    if (!*text)
        return empty;
    if (!strchr(text, '\\'))
        return text;
    char *copy = malloc(strlen(text)), *to = copy; /* { dg-rewritten {caller's stack} } */
    for (; *text; text++)
        if (*text != '\\')
            *to++ = *text;
    *to = '\0';
    return copy;
}

CASE size_t plain_length(const char *given)
{
    char *text = strdup(given), *plain = unescaped(text); /* { dg-rewritten {stack buffer} } */
    size_t length = strlen(plain);
    if (plain != text && plain != empty)
        free(plain);
    free(text);
    return length;
}

int main(void)
{
    CHECK(plain_length("") == 0 && plain_length("abc") == 3 && plain_length("a\\b\\c") == 3);
}
