/* Bit-fields keep their width, their sign and their neighbours. */
#include "support/probe.h"

struct header { unsigned version : 3; signed offset : 5; unsigned flag : 1; unsigned long length : 40; };

CASE long wrap_around(int steps)
{
    struct header *h = calloc(1, sizeof *h); /* { dg-optimized {replaced by ... scalar} } */
    if (!h)
        abort();
    for (int i = 0; i < steps; i++) {
        h->version++;
        h->offset = -(i & 15);
        h->flag ^= 1;
        h->length += 1UL << 38;
    }
    long result = h->version * 1000 + h->offset * 10 + h->flag + (long)(h->length >> 38) * 10000;
    free(h);
    return result;
}

/* GCC compares neighbouring bit-fields with one wide load. */
CASE int compared_together(int steps)
{
    struct header *h = calloc(1, sizeof *h); /* { dg-optimized {replaced by ... scalar} } */
    if (!h)
        abort();
    int found = 0;
    for (int i = 0; i < steps; i++) {
        h->version++;
        h->flag = i / 8;
        found += h->version == 5 && h->offset == 0 && h->flag == 1;
    }
    free(h);
    return found;
}

static NOINLINE int version_of(const struct header *h)
{
    return h->version + (h->flag ? h->offset : 0);
}

static int (*volatile unknown_reader)(const struct header *) = version_of;

CASE int read_by_unknown_code(int version)
{
    struct header *h = calloc(1, sizeof *h); /* { dg-missed {stays on the heap} } */
    if (!h)
        abort();
    h->version = version;
    int result = unknown_reader(h);
    free(h);
    return result;
}

int main(void)
{
    EXPECT(wrap_around(11) == 30000 + 3000 - 100 + 1, 0);
    EXPECT(compared_together(32) == 2, 0);
    EXPECT(read_by_unknown_code(13) == 5, 1);
}

/* { dg-final { no-heap-call wrap_around } } */
/* { dg-final { no-stack-slot wrap_around } } */
