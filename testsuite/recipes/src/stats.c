#include "stats.h"
#include <stdlib.h>

struct stats {
    int sum, count;
};

struct stats *stats_new(void)
{
    return calloc(1, sizeof(struct stats));
}

__attribute__((noinline)) void stats_add(struct stats *stats, int value)
{
    stats->sum += value;
    stats->count++;
}

int stats_mean(const struct stats *stats)
{
    return stats->count ? stats->sum / stats->count : 0;
}

void stats_free(struct stats *stats)
{
    free(stats);
}
