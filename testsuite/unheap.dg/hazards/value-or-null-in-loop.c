/* A pointer goes from NULL to an object and back. Its nullness, and that of a
   copy taken earlier, must be tracked apart from the value, which may be zero. */
#include "hazard.h"

static NOINLINE long run(int n)
{
    long *pending = NULL, total = 0;
    for (int i = 0; i < n; i++) {
        long *old = pending;
        if (i % 3 != 2) {
            pending = malloc(sizeof *pending);
            *pending = i;
        } else {
            pending = NULL;
        }
        total += old ? 100 + *old : 10000;
        free(old);
    }
    free(pending);
    return total;
}

int main(void)
{
    CHECK(run(opaque(7)) == 30408);
}
