/* The callee stores into one parameter and publishes what it loads from
   another. They are the same cell here, so the stored object escapes. */
#include "hazard.h"

static char *kept;

static NOINLINE void relay(char **in, char **out, char *value)
{
    *in = value;
    kept = *out;
}

static NOINLINE void run(void)
{
    char **cell = calloc(1, sizeof *cell);
    char *p = malloc(32);
    fill(p, 32, 7);
    if (NEVER)
        free(p);
    else
        relay(cell, cell, p);
    free(cell);
}

int main(void)
{
    run();
    scribble();
    CHECK(holds(kept, 32, 7));
    free(kept);
}
