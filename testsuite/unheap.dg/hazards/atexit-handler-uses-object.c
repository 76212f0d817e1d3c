/* A callee calls exit, so the free() that follows never runs: the handler
   must see the latest contents, and it frees the object itself. */
#include "hazard.h"

#include <unistd.h>

static long *state;

static void at_end(void)
{
    scribble();
    CHECK(state && state[0] == 1 && state[1] == 42);
    free(state);
    _exit(0);
}

static NOINLINE void step(int i)
{
    if (i == 42)
        exit(1);
}

static NOINLINE void work(int n)
{
    long *p = malloc(2 * sizeof *p);
    p[0] = 1;
    state = p;
    for (int i = 0; i < n; i++) {
        p[1] = i;
        step(i);
    }
    state = NULL;
    free(p);
}

int main(void)
{
    atexit(at_end);
    scribble();
    work(opaque(100));
    return 1;
}
