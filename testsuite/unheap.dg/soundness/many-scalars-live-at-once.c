/* Scalars that no call crosses still spill if there are many, and so count against the budget. */
/* { dg-do run } */
#include "support/spills.h"

struct s { long f0, f1, f2, f3, f4, f5, f6, f7; };
#define FIELDS(X, p) X(p->f0) X(p->f1) X(p->f2) X(p->f3) X(p->f4) X(p->f5) X(p->f6) X(p->f7)
#define BLOCKS(X) X(p0) X(p1) X(p2) X(p3) X(p4) X(p5) X(p6) X(p7) \
    X(p8) X(p9) X(p10) X(p11) X(p12) X(p13) X(p14) X(p15)

__attribute__((noinline)) void descend(int depth)
{
    if (!depth) {
        mark_deepest();
        return;
    }
    BLOCKS(NEW) /* { dg-rewritten {replaced by 8 scalars} } */
    WORK
    BLOCKS(END)
    descend(depth - 1);
    out = depth;
}

int main(void)
{
    return bytes_per_level(descend) > 800;
}
