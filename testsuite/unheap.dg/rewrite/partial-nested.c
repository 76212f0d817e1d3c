/* What an escaping object points to moves with it. */
#include "support/probe.h"

struct place { int line, column; };
struct error { int code; struct place *place; };

CASE int outer_escapes(int line)
{
    struct error *e = malloc(sizeof *e); /* { dg-optimized {moves to the heap only where it escapes} } */
    if (!e)
        abort();
    e->place = malloc(sizeof *e->place); /* { dg-optimized {moves to the heap only where it escapes} } */
    if (!e->place)
        abort();
    e->code = 1;
    *e->place = (struct place){line, 2};
    if (__builtin_expect(line < 0, 0)) {
        published = e;
        return 0;
    }
    int result = e->place->line + e->code;
    free(e->place);
    free(e);
    return result;
}

static int take_place_line(void)
{
    struct error *e = published;
    scribble();
    int line = e->place->line;
    free(e->place);
    return line;
}

int main(void)
{
    EXPECT(outer_escapes(4) == 5, 0);
    EXPECT(outer_escapes(-4) == 0 && take_place_line() == -4, 2);
}
