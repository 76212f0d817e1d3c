/* The object points at itself and into its own buffer. If it moves on the
   way out, those pointers must move with it. */
#include "hazard.h"

struct text {
    struct text *self;
    char *cursor;
    char inline_bytes[24];
};

static NOINLINE struct text *make(int keep)
{
    struct text *t = malloc(sizeof *t);
    t->self = t;
    t->cursor = t->inline_bytes + 4;
    fill(t->self->cursor, 20, 1);
    if (keep)
        return t;
    CHECK(holds(t->inline_bytes + 4, 20, 1));
    free(t->self);
    return NULL;
}

int main(void)
{
    make(opaque(0));
    struct text *t = make(opaque(1));
    scribble();
    CHECK(t->self == t && t->cursor == t->inline_bytes + 4 && holds(t->cursor, 20, 1));
    free(t);
}
