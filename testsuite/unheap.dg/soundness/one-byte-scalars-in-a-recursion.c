/* A spilled scalar takes more than one byte of the frame, so these blocks get slots instead. */
/* { dg-do run } */
#include "support/spills.h"

struct s { unsigned char f0, f1, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12, f13, f14, f15; };
#define FIELDS(X, p) X(p->f0) X(p->f1) X(p->f2) X(p->f3) X(p->f4) X(p->f5) X(p->f6) X(p->f7) \
    X(p->f8) X(p->f9) X(p->f10) X(p->f11) X(p->f12) X(p->f13) X(p->f14) X(p->f15)
#define BLOCKS(X) X(p0) X(p1) X(p2) X(p3)

__attribute__((noinline)) void descend(int depth)
{
    if (!depth) {
        mark_deepest();
        return;
    }
    BLOCKS(NEW) /* { dg-rewritten {moved to the stack} } */
    WORK
    descend(depth - 1);
    BLOCKS(END)
    out = depth;
}

int main(void)
{
    return bytes_per_level(descend) > 256;
}
