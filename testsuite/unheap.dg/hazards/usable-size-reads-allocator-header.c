/* malloc_usable_size neither keeps nor frees its argument, but it needs a
   block that came from the allocator. */
#include "hazard.h"

static NOINLINE void run(void)
{
    char *p = malloc(20);
    fill(p, 20, 1);
    size_t usable = malloc_usable_size(p);
    CHECK(usable >= 20 && usable < 4096 && holds(p, 20, 1));
    free(p);
}

int main(void)
{
    scribble();
    run();
}
