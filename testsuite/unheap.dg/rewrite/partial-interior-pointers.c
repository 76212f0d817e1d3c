/* Pointers into an object follow it to the heap, from locals and from its own fields. */
#include "support/probe.h"

struct line { int length; char text[28]; };
struct cursor { char *at; char text[24]; };

CASE int local_pointer(const char *text, int keep)
{
    struct line *line = malloc(sizeof *line); /* { dg-optimized {moves to the heap only where it escapes} } */
    if (!line)
        abort();
    char *end = line->text;
    while (*text)
        *end++ = *text++;
    line->length = end - line->text;
    if (__builtin_expect(keep, 0)) {
        published = line;
        *end++ = '!';
        *end = '\0';
        return end - line->text;
    }
    int length = line->length;
    free(line);
    return length;
}

CASE int field_pointer(const char *text, int keep)
{
    struct cursor *c = calloc(1, sizeof *c); /* { dg-optimized {moves to the heap only where it escapes} } */
    if (!c)
        abort();
    for (c->at = c->text; *text; text++)
        *c->at++ = *text;
    if (__builtin_expect(keep, 0)) {
        published = c;
        return 0;
    }
    int length = c->at - c->text;
    free(c);
    return length;
}

int main(void)
{
    const struct cursor *c;
    EXPECT(local_pointer("abc", 0) == 3, 0);
    EXPECT(local_pointer("abc", 1) == 4 && strcmp(((struct line *)published)->text, "abc!") == 0, 1);
    EXPECT(field_pointer("abcd", 0) == 4, 0);
    EXPECT((field_pointer("abcd", 1), scribble(), c = published, c->at == c->text + 4 && c->at[-1] == 'd'), 1);
}
