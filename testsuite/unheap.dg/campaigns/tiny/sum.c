#include <stdlib.h>

#if __has_attribute(unheap_must_remove)
#define WITH_UNHEAP 1
#else
#define WITH_UNHEAP 0
#endif

#if defined WARN && WITH_UNHEAP
#warning only with unheap
#endif

static __attribute__((noinline)) int add(const int *pair)
{
    return pair[0] + pair[1];
}

int sum(int first, int second)
{
    int *pair = malloc(2 * sizeof *pair);
    pair[0] = first;
    pair[1] = second;
    int total = add(pair);
    free(pair);
#ifdef DIFFER
    total += WITH_UNHEAP;
#endif
    return total;
}
