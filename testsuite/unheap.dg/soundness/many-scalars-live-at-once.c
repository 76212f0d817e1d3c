/* Scalars that no call crosses still spill if there are many, and so count against the budget. */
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
    long f0, f1, f2, f3, f4, f5, f6, f7;
};
#define EACH(X, p) X(p->f0) X(p->f1) X(p->f2) X(p->f3) X(p->f4) X(p->f5) X(p->f6) X(p->f7)
#define ADD(x)                                                                                               \
    if (in)                                                                                                  \
        x += in;
#define PUT(x) out = x;
#define BLOCKS(X)                                                                                            \
    X(p0) X(p1) X(p2) X(p3) X(p4) X(p5) X(p6) X(p7) X(p8) X(p9) X(p10) X(p11) X(p12) X(p13) X(p14) X(p15)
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
    BLOCKS(END)
    rec(d - 1);
    out = d;
}
int main(void)
{
    char *hi = __builtin_frame_address(0);
    rec(1000);
    return (hi - lo) / 1000 > 800;
}
