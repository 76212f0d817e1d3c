/* Pointers into an object follow it to the heap. */
#include "support/probe.h"

struct line { int length; char text[28]; };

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

int main(void)
{
    EXPECT(local_pointer("abc", 0) == 3, 0);
    EXPECT(local_pointer("abc", 1) == 4 && strcmp(((struct line *)published)->text, "abc!") == 0, 1);
}
