/* An object that only another replaced object points to is replaced too. */
#include "support/probe.h"

struct position { int line, column; };
struct scanner { const char *at; struct position *position; };

CASE int end_of(const char *text)
{
    struct scanner *s = malloc(sizeof *s); /* { dg-optimized {replaced by ... scalar} } */
    if (!s)
        abort();
    s->position = calloc(1, sizeof *s->position); /* { dg-optimized {replaced by 2 scalars} } */
    if (!s->position)
        abort();
    for (s->at = text; *s->at; s->at++)
        if (*s->at == '\n') {
            s->position->line++;
            s->position->column = 0;
        } else {
            s->position->column++;
        }
    int result = s->position->line * 100 + s->position->column;
    free(s->position);
    free(s);
    return result;
}

CASE struct position *inner_is_returned(const char *text)
{
    struct scanner *s = malloc(sizeof *s); /* { dg-optimized {replaced by ... scalar} } */
    if (!s)
        abort();
    s->position = calloc(1, sizeof *s->position); /* { dg-missed {} } */
    if (!s->position)
        abort();
    for (s->at = text; *s->at; s->at++)
        s->position->column++;
    struct position *result = s->position;
    free(s);
    return result;
}

int main(void)
{
    EXPECT(end_of("one\ntwo\nthree") == 205, 0);
    EXPECT(((struct position *)(published = inner_is_returned("four")))->column == 4, 1);
}

/* { dg-final { no-heap-call end_of } } */
/* { dg-final { no-stack-slot end_of } } */
