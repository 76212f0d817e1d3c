/* The members of a union share their bytes, also as scalars. */
#include "support/probe.h"

struct value { int is_real; union { long whole; double real; } as; };
union word { uint32_t all; uint16_t halves[2]; unsigned char bytes[4]; float real; };

CASE double tagged(int steps)
{
    struct value *v = calloc(1, sizeof *v); /* { dg-optimized {replaced by ... scalar} } */
    if (!v)
        abort();
    for (int i = 0; i < steps; i++) {
        if (v->is_real)
            v->as.whole = (long)(v->as.real * 4);
        else
            v->as.real = v->as.whole + 0.5;
        v->is_real = !v->is_real;
    }
    double result = v->is_real ? v->as.real : v->as.whole;
    free(v);
    return result;
}

CASE uint32_t punned(float real, int steps)
{
    union word *w = malloc(sizeof *w); /* { dg-optimized {replaced by ... scalar} } */
    if (!w)
        abort();
    w->real = real;
    while (steps--) {
        w->bytes[0] += 1;
        w->bytes[3] += 1;
        w->halves[0] ^= 0x1010;
        w->halves[1] ^= 0x1010;
    }
    uint32_t result = w->all;
    free(w);
    return result;
}

CASE int byte_at(uint32_t all, int index)
{
    union word *w = malloc(sizeof *w); /* { dg-optimized {moved to the stack} } */
    if (!w)
        abort();
    w->all = all;
    int result = w->bytes[index];
    free(w);
    return result;
}

int main(void)
{
    EXPECT(tagged(4) == 10, 0);
    EXPECT(tagged(3) == 2.5, 0);
    EXPECT(punned(2.0f, 3) == 0x53101013, 0);
    EXPECT(byte_at(0x11222211, 2) == 0x22, 0);
}

/* { dg-final { no-heap-call } } */
/* { dg-final { no-stack-slot tagged } } */
/* { dg-final { no-stack-slot punned } } */
