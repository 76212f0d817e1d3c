/* An object that seldom escapes is put on the heap only on the path where it does. */
#include "support/probe.h"

struct error { int code; long values[3]; };

CASE long checked(long value)
{
    struct error *e = malloc(sizeof *e); /* { dg-optimized {moves to the heap only where it escapes} } */
    if (!e)
        abort();
    *e = (struct error){22, {value, value * 2, value * 3}};
    if (value % 1024 == 0) {
        published = e;
        e->code++;
        return -1;
    }
    long result = e->values[value & 1];
    free(e);
    return result;
}

CASE struct error *seldom_returned(long value)
{
    struct error *e = malloc(sizeof *e); /* { dg-optimized {moves to the heap only where it escapes} } */
    if (!e)
        abort();
    e->code = 5;
    e->values[0] = value;
    if (__builtin_expect(value < 0, 0))
        return e;
    free(e);
    return NULL;
}

CASE void nearly_always_escapes(long value)
{
    struct error *e = calloc(1, sizeof *e); /* { dg-missed {stays on the heap} } */
    if (!e)
        abort();
    e->values[0] = value;
    if (__builtin_expect_with_probability(value != 7, 1, 0.999))
        published = e;
    else
        free(e);
}

/* It may escape in every iteration, and is still one object. */
CASE int escapes_repeatedly(int steps)
{
    struct error *e = calloc(1, sizeof *e); /* { dg-optimized {only where it escapes} } */
    if (!e)
        abort();
    int escaped = 0;
    for (int i = 1; i <= steps; i++) {
        e->code++;
        if (i % 100 == 0) {
            CHECK(!published || published == e);
            published = e;
            escaped = 1;
        }
    }
    if (!escaped)
        free(e);
    return escaped;
}

int main(void)
{
    const struct error *e;
    EXPECT(checked(3) == 6, 0);
    EXPECT(checked(1024) == -1 && (scribble(), e = published, e->code == 23 && e->values[2] == 3072), 1);
    EXPECT(seldom_returned(1) == NULL, 0);
    EXPECT((e = published = seldom_returned(-4), scribble(), e->code == 5 && e->values[0] == -4), 1);
    EXPECT((nearly_always_escapes(1), published != NULL), 1);
    EXPECT(escapes_repeatedly(350) && (e = published, e->code == 350), 1);
}
