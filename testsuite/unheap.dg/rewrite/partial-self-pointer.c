/* An object that points into itself cannot move, so it starts on the heap. */
#include "support/probe.h"

struct cursor { char *at; char text[24]; };

CASE int field_pointer(const char *text, int keep)
{
    struct cursor *c = calloc(1, sizeof *c); /* { dg-missed {stays on the heap} } */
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
    EXPECT(field_pointer("abcd", 0) == 4, 1);
    EXPECT((field_pointer("abcd", 1), scribble(), c = published, c->at == c->text + 4 && c->at[-1] == 'd'), 1);
}
