/* Two calls down, a const parameter is stored in a static variable. Never
   writing through a pointer does not mean never keeping it. */
#include "hazard.h"

static NOINLINE const char *cache(const char *p)
{
    static const char *kept;
    const char *old = kept;
    kept = p;
    return old;
}

static NOINLINE void note(const char *p)
{
    if (p[0] == 9)
        cache(p);
}

static NOINLINE void make(int seed)
{
    char *p = malloc(32);
    fill(p, 32, seed);
    note(p);
    if (seed != 9)
        free(p);
}

int main(void)
{
    make(opaque(1));
    make(opaque(9));
    scribble();
    const char *p = cache(NULL);
    CHECK(holds(p, 32, 9));
    free((char *)p);
}
