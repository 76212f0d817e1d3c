/* Each calloc gives zeroes over count times size bytes, even though the
   previous iteration dirtied what may be the same storage. */
#include "hazard.h"

static NOINLINE void run(int n)
{
    for (int i = 0; i < n; i++) {
        int *scalar = calloc(1, sizeof *scalar), *fixed = calloc(8, sizeof *fixed);
        int *varying = calloc(i + 1, sizeof *varying);
        if (i & 1)
            *scalar += i;
        CHECK(*scalar == (i & 1 ? i : 0) && fixed[i % 8] == 0);
        for (int j = 0; j <= i; j++)
            CHECK(varying[j] == 0);
        fill(fixed, 8 * sizeof *fixed, 1), fill(varying, (i + 1) * sizeof *varying, 1);
        CHECK(holds(fixed, 8 * sizeof *fixed, 1) && holds(varying, sizeof *varying, 1));
        free(scalar), free(fixed), free(varying);
    }
}

int main(void)
{
    scribble();
    run(opaque(300));
}
