/* The previous iteration's object is read after the same site has allocated
   again, so the two cannot share storage. */
#include "hazard.h"

static NOINLINE long scalars(int n)
{
    long *prev = calloc(2, sizeof *prev);
    prev[1] = 1;
    for (int i = 0; i < n; i++) {
        long *cur = malloc(2 * sizeof *cur);
        cur[0] = prev[1];
        cur[1] = prev[0] + prev[1];
        free(prev);
        prev = cur;
    }
    long r = prev[0];
    free(prev);
    return r;
}

static NOINLINE void buffers(int n)
{
    char *prev = NULL;
    for (int i = 0; i < n; i++) {
        char *cur = malloc(24);
        fill(cur, 24, i);
        if (prev)
            CHECK(holds(prev, 24, i - 1));
        free(prev);
        prev = cur;
    }
    free(prev);
}

int main(void)
{
    CHECK(scalars(opaque(20)) == 6765);
    buffers(opaque(9));
}
