#include "scenario.h"
#include "stats.h"
struct stats {
    unsigned low, high, count;
};
stats *stats_new(void)
{
    stats *s = malloc(sizeof *s);
    if (s)
        *s = (stats){-1u, 0, 0};
    return s;
}
NOINLINE void stats_add(stats *s, unsigned value)
{
    if (value < s->low)
        s->low = value;
    if (value > s->high)
        s->high = value;
    s->count++;
}
unsigned stats_spread(const stats *s)
{
    return s->count ? s->high - s->low : 0;
}
void stats_free(stats *s)
{
    free(s);
}
