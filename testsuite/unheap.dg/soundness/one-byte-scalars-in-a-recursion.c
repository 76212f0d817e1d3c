/* A spilled scalar takes more than one byte of the frame. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include <stdlib.h>
volatile unsigned in = 1, out;
char *lo;
__attribute__((noipa)) void mark(void)
{
    lo = __builtin_frame_address(0);
}
struct s {
    unsigned char f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15;
};
#define EACH(X, p)                                                                                           \
    X(p->f0)                                                                                                 \
    X(p->f1) X(p->f2) X(p->f3) X(p->f4) X(p->f5) X(p->f6) X(p->f7) X(p->f8) X(p->f9) X(p->f10) X(p->f11)     \
        X(p->f12) X(p->f13) X(p->f14) X(p->f15)
#define ADD(x)                                                                                               \
    if (in)                                                                                                  \
        x += in;
#define PUT(x) out = x;
#define BLOCKS(X) X(p0) X(p1) X(p2) X(p3)
#define NEW(p)                                                                                               \
    struct s *p = calloc(1, sizeof *p);                                                                      \
    if (!p)                                                                                                  \
        abort();
#define STEP(p) EACH (ADD, p)
#define END(p)                                                                                               \
    EACH (PUT, p)                                                                                            \
        free(p);
__attribute__((noinline)) void rec(int d)
{
    if (!d) {
        mark();
        return;
    }
    BLOCKS(NEW)
    for (unsigned i = 0; i < in; i++) {
        BLOCKS(STEP)
    }
    rec(d - 1);
    BLOCKS(END)
    out = d;
}
int main(void)
{
    char *hi = __builtin_frame_address(0);
    rec(1000);
    return (hi - lo) / 1000 > 256;
}
