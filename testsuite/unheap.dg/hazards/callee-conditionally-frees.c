/* The callee frees its argument for some inputs and the caller for the rest.
   The same callee also receives blocks that must really be released. */
#include "hazard.h"

static NOINLINE int maybe_take(char *p, int seed)
{
    CHECK(holds(p, 48, seed));
    if (seed % 3)
        return 0;
    free(p);
    return 1;
}

static NOINLINE void local(int seed)
{
    char *p = malloc(48);
    fill(p, 48, seed);
    if (!maybe_take(p, seed))
        free(p);
}

static char *volatile shared;

int main(void)
{
    scribble();
    for (int i = 0; i < 7; i++)
        local(opaque(i));
    size_t before = heap_in_use();
    for (int i = 0; i < 20000; i++) {
        shared = malloc(48);
        fill(shared, 48, 3 * i);
        CHECK(maybe_take(shared, 3 * i));
    }
    CHECK(heap_in_use() < before + 256 * 1024);
}
