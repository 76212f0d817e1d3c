/* A cycle with two entries is not a natural loop, but the allocation in it
   still runs again while its previous object is live. */
#include "hazard.h"

static NOINLINE void run(int enter_late, int n)
{
    char *prev = NULL, *cur = NULL;
    int i = 0;
    if (enter_late)
        goto late;
early:
    cur = malloc(24);
    fill(cur, 24, i);
    if (prev)
        CHECK(holds(prev, 24, i - 1));
late:
    free(prev);
    prev = cur;
    if (opaque(++i) < n)
        goto early;
    free(prev);
}

int main(void)
{
    run(opaque(0), 6);
    run(opaque(1), 6);
}
