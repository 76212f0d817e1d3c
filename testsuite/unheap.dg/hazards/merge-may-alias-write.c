/* After the merge q names either a or b. A write through any name must be
   seen through the other name of that object and through no other. */
#include "hazard.h"

static NOINLINE int run(int pick)
{
    int *a = malloc(sizeof *a), *b = malloc(sizeof *b);
    *a = 1;
    *b = 2;
    int *q = pick ? a : b;
    *q += 4;
    *a += 1;
    int r = *a * 100 + *b * 10 + *q;
    free(a);
    free(b);
    return r;
}

int main(void)
{
    CHECK(run(opaque(1)) == 626);
    CHECK(run(opaque(0)) == 266);
}
