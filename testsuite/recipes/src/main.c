#include "stats.h"
#include <stdlib.h>

void *volatile kept_on_the_heap;

int main(void)
{
    struct stats *stats = stats_new();
    if (!stats)
        return EXIT_FAILURE;
    for (int value = 0; value <= 100; value++)
        stats_add(stats, value);
    int mean = stats_mean(stats);
    stats_free(stats);
    kept_on_the_heap = malloc(24);
    return mean == 50 ? EXIT_SUCCESS : EXIT_FAILURE;
}
