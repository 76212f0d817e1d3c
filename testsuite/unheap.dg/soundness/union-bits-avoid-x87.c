/* A union's bits must not travel in a floating-point scalar: x87 would quiet them as a signalling NaN. */
/* { dg-do run } */
/* { dg-additional-options "-mfpmath=387" } */
#include <stdlib.h>
#include <stdint.h>
#include <string.h>

struct v {
    int tag;
    union {
        double d;
        uint64_t bits;
    } u;
} in = {0, {.bits = 0x7ff0000000000001}}, out;

__attribute__((noipa)) void step(void)
{
    struct v *p = malloc(sizeof *p); /* { dg-rewritten {replaced by} } */
    if (!p)
        abort();
    *p = in;
    if (p->tag)
        p->u.d *= 3;
    out = *p;
    free(p);
}

struct narrow {
    int tag;
    union {
        float f;
        uint32_t bits;
    } u;
} narrow_in = {0, {.bits = 0x7f800001}}, narrow_out;

__attribute__((noipa)) void narrow_step(void)
{
    struct narrow *p = malloc(sizeof *p); /* { dg-rewritten {replaced by} } */
    if (!p)
        abort();
    memcpy(p, &narrow_in, sizeof *p);
    if (p->tag)
        p->u.f *= 3;
    memcpy(&narrow_out, p, sizeof *p);
    free(p);
}

int main(void)
{
    narrow_step();
    step();
    return out.u.bits != in.u.bits || narrow_out.u.bits != narrow_in.u.bits;
}
