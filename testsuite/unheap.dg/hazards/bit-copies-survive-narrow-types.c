/* Bytes copied in and out are exact even where another path uses them as a
   float, long double or _Bool: no NaN is quieted and no spare bit is lost. */
#include "hazard.h"

union cell {
    float f;
    long double wide;
    _Bool flag;
    unsigned char raw[16];
};

static NOINLINE void relay(void *out, const void *in, int kind)
{
    union cell *c = malloc(sizeof *c);
    memcpy(c, in, 16);
    if (kind == 1)
        c->f += 1;
    if (kind == 2)
        c->wide += 1;
    if (kind == 3)
        c->flag = !c->flag;
    memcpy(out, c, 16);
    free(c);
}

int main(void)
{
    static const uint32_t patterns[][4] = {
        {0x7fa00001, 0, 0, 0},               /* signalling float NaN */
        {1, 0x7ff40000, 0, 0},               /* signalling double NaN */
        {1, 0xa0000000, 0xbeef7fff, 0x1234}, /* signalling x87 NaN, padding set */
        {0xfe, 0, 0, 0},                     /* not a valid _Bool */
    };
    for (int i = 0; i < 4; i++) {
        uint32_t out[4] = {0};
        relay(out, patterns[opaque(i)], opaque(0));
        CHECK(memcmp(out, patterns[i], 16) == 0);
    }
}
