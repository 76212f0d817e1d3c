/* memset and memcpy of a constant extent work on scalars; a variable one needs the bytes. */
#include "support/probe.h"

struct record { int id; short low, high; long total; };

CASE long reset_every_third(int steps)
{
    struct record *r = malloc(sizeof *r); /* { dg-optimized {replaced by ... scalars} } */
    if (!r)
        abort();
    memset(r, 0xff, sizeof *r);
    for (int i = 0; i < steps; i++) {
        if (i % 3 == 2)
            memset(&r->high, 0, sizeof *r - offsetof(struct record, high));
        r->id += 2;
        r->high++;
        r->total += 10;
    }
    long result = r->id * 10000 + r->total * 10 + r->high + r->low;
    free(r);
    return result;
}

CASE void through_bytes(unsigned char *wire, int steps)
{
    struct record *r = malloc(sizeof *r); /* { dg-optimized {replaced by ... scalars} } */
    if (!r)
        abort();
    memcpy(r, wire, sizeof *r);
    while (steps--)
        r->total += r->id++;
    memcpy(wire, r, sizeof *r);
    free(r);
}

CASE long variable_length(size_t length)
{
    struct record *r = malloc(sizeof *r); /* { dg-optimized {moved to the stack} } */
    if (!r)
        abort();
    *r = (struct record){1, 2, 3, 4};
    memset(r, 0, length);
    long result = r->id + r->low + r->high + r->total;
    free(r);
    return result;
}

int main(void)
{
    struct record r = {5, 6, 7, 100};
    EXPECT(reset_every_third(2) == 30190, 0);
    EXPECT(reset_every_third(4) == 70201, 0);
    EXPECT((through_bytes((unsigned char *)&r, 2), r.id == 7 && r.low == 6 && r.high == 7 && r.total == 111), 0);
    EXPECT(variable_length(0) == 10, 0);
    EXPECT(variable_length(offsetof(struct record, high)) == 7, 0);
}

/* { dg-final { no-heap-call } } */
/* { dg-final { no-stack-slot reset_every_third } } */
