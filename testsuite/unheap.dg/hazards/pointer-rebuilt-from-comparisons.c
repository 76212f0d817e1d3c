/* The address leaves through branches alone: its integer value is only
   compared, yet a binary search recovers all of it. */
#include "hazard.h"

static NOINLINE uintptr_t make(void)
{
    char *p = malloc(32);
    fill(p, 32, 8);
    if (NEVER) {
        free(p);
        return 0;
    }
    uintptr_t guess = 0;
    for (uintptr_t bit = ~(UINTPTR_MAX >> 1); bit; bit >>= 1)
        if ((uintptr_t)p >= guess + bit)
            guess += bit;
    return guess;
}

int main(void)
{
    char *p = (char *)make();
    scribble();
    CHECK(holds(p, 32, 8));
    free(p);
}
