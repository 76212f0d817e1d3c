/* The next request gets the block that was just freed, though GCC takes the two for different objects. No
   access to the old one may move past the free, and none to the new one before its allocation. */
#include "hazard.h"

struct pair {
    long first, second;
};

struct numbers {
    double first, second;
};

static void *volatile seen;

static NOIPA long convert(long value)
{
    struct pair *old = malloc(sizeof *old);
    seen = old;
    old->first = value;
    old->second = 2 * value;
    opaque(0);
    long sum = old->first + old->second;
    free(old);
    struct numbers *new = calloc(1, sizeof *new);
    new->first += sum;
    seen = new;
    opaque(0);
    sum += new->first + new->second;
    free(new);
    return sum;
}

int main(void)
{
    for (long i = 0; i < 1000; i++)
        CHECK(convert(i) == 6 * i);
    return 0;
}
