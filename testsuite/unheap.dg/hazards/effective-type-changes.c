/* Allocated storage takes the type of each store, so one address holds a long,
   a double and a float in turn; memcpy carries the bits between them. */
#include "hazard.h"

static NOINLINE long run(long v, int as_double)
{
    void *p = malloc(8);
    long bits;
    *(long *)p = v;
    long first = *(long *)p;
    if (as_double)
        *(double *)p = 1.0;
    else
        ((float *)p)[0] = ((float *)p)[1] = 2.0f;
    memcpy(&bits, p, 8);
    *(long *)p = bits + first;
    long r = *(long *)p;
    free(p);
    return r;
}

int main(void)
{
    CHECK(run(opaque(3), opaque(1)) == 0x3ff0000000000003);
    CHECK(run(opaque(4), opaque(0)) == 0x4000000040000004);
}
