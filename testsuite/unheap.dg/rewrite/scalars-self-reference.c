/* An object that is reached through its own field, in a loop, needs its address: it gets a slot. */
#include "support/probe.h"

struct position { int line, column; };
struct scanner { const char *at; struct position *position; struct scanner *self; };

CASE int end_of(const char *text)
{
    struct scanner *s = malloc(sizeof *s); /* { dg-optimized {moved to the stack} } */
    if (!s)
        abort();
    s->position = calloc(1, sizeof *s->position); /* { dg-optimized {moved to the stack} } */
    if (!s->position)
        abort();
    s->self = s;
    for (s->at = text; *s->self->at; s->at++)
        if (*s->at == '\n') {
            s->position->line++;
            s->position->column = 0;
        } else {
            s->self->position->column++;
        }
    int result = s->position->line * 100 + s->position->column;
    free(s->position);
    free(s->self);
    return result;
}

int main(void)
{
    EXPECT(end_of("one\ntwo\nthree") == 205, 0);
}

/* { dg-final { no-heap-call end_of } } */
