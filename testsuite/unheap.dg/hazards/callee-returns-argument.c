/* A callee hands its argument back: from a const function, inside a struct,
   or through an out-parameter. The result is the same object and escapes. */
#include "hazard.h"

struct span {
    char *start;
    size_t len;
};

static NOINLINE __attribute__((const)) char *either(char *a, char *b, int c)
{
    return c ? a : b;
}
static NOINLINE struct span wrap(char *p)
{
    return (struct span){p + 1, 31};
}
static NOINLINE void give(char *p, char **out)
{
    *out = p;
}

static NOINLINE void make(char **out)
{
    char *a = malloc(32), *b = malloc(32), *c = malloc(32), *local;
    fill(a, 32, 0), fill(b, 32, 1), fill(c, 32, 2);
    if (NEVER) {
        free(a), free(b), free(c);
        return;
    }
    out[0] = either(NULL, a, opaque(0));
    out[1] = wrap(b).start - 1;
    give(c, &local);
    out[2] = local;
}

int main(void)
{
    char *p[3];
    make(p);
    scribble();
    for (int i = 0; i < 3; i++) {
        CHECK(holds(p[i], 32, i));
        free(p[i]);
    }
}
