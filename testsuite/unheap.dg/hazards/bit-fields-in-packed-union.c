/* Bit-fields truncate and sign-extend, share bytes with their neighbours and
   with the other union member, and may straddle words. Little-endian layout. */
#include "hazard.h"

union header {
    struct __attribute__((packed)) {
        unsigned low : 3;
        signed mid : 7;
        unsigned wide : 30;
        uint16_t tail;
    } f;
    uint64_t raw;
};

static NOINLINE void run(int v)
{
    union header *h = malloc(sizeof *h);
    h->raw = 0xee00000000000000;
    h->f.low = v;
    h->f.mid = v;
    h->f.wide = -v;
    h->f.tail = 0x1234;
    CHECK(h->f.low == 5 && h->f.mid == -3 && h->f.wide == 0x3fffff83);
    CHECK(h->raw == 0xee1234fffffe0fed);
    h->raw ^= 0x208;
    CHECK(h->f.low == 5 && h->f.mid == 60);
    free(h);
}

int main(void)
{
    run(opaque(125));
}
