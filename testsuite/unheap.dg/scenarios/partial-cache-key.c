/* A lookup key that the cache keeps only on a miss. */
#include "scenario.h"
typedef struct {
    unsigned id;
    const char *name;
} key;
static key *cache[64];
static NOINLINE int same(const key *a, const key *b)
{
    return a && a->id == b->id && a->name == b->name;
}
uint64_t scenario(uint64_t seed)
{
    key wanted = {seed & 63, words[seed & 7]};
#ifdef BY_HAND
    if (same(cache[wanted.id], &wanted))
        return wanted.id + 1;
#endif
    key *k = malloc(sizeof *k);
    if (!k)
        out_of_memory();
    *k = wanted;
    if (same(cache[k->id], k)) {
        free(k);
        return wanted.id + 1;
    }
    cache[k->id] = k;
    return 0;
}
