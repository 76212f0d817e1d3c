/* The visible body keeps nothing, but it is weak: the definition that runs is
   the one in the other translation unit, which keeps its argument. */
#include "hazard.h"

char *kept;

__attribute__((weak)) void hook(char *p)
{
    (void)p;
}

static NOINLINE void run(void)
{
    char *p = malloc(32);
    fill(p, 32, 1);
    if (NEVER)
        free(p);
    else
        hook(p);
}

int main(void)
{
    run();
    scribble();
    CHECK(kept && holds(kept, 32, 1));
    free(kept);
}
