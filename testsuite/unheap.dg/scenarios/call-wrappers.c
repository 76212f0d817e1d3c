/* A constructor and a destructor too large for the inliner, on top of an xmalloc. */
#include "scenario.h"
typedef struct {
    uint64_t lanes[4];
    size_t length;
    int verbose;
} hasher;
int verbose;
static void hasher_start(hasher *h, uint64_t key)
{
    for (int i = 0; i < 4; i++)
        h->lanes[i] = key * (2 * i + 1) + i;
    h->length = 0;
    h->verbose = verbose;
    if (verbose)
        fprintf(stderr, "hasher %lx %lx %lx %lx\n", h->lanes[0], h->lanes[1], h->lanes[2], h->lanes[3]);
    if (verbose > 1)
        fprintf(stderr, "key %lx, size %zu\n", key, sizeof *h), fflush(stderr);
    if (verbose > 2)
        fprintf(stderr, "parity %lu %lu\n", key & 1, key % 3), fflush(stderr);
}
static void hasher_stop(const hasher *h)
{
    if (h->verbose)
        fprintf(stderr, "hashed %zu bytes, %lx %lx\n", h->length, h->lanes[0], h->lanes[1]);
    if (h->verbose > 1)
        fprintf(stderr, "upper lanes %lx %lx\n", h->lanes[2], h->lanes[3]), fflush(stderr);
    if (h->verbose > 2)
        fprintf(stderr, "blocks %zu, rest %zu\n", h->length / 4, h->length % 4), fflush(stderr);
}
uint64_t hasher_feed(hasher *h, const char *text)
{
    for (; *text; text++)
        h->lanes[h->length++ & 3] += (unsigned char)*text * 0x9e3779b9u;
    return h->lanes[0] ^ h->lanes[1] ^ h->lanes[2] ^ h->lanes[3];
}
void *xmalloc(size_t size)
{
    void *p = malloc(size ? size : 1);
    if (!p) {
        fprintf(stderr, "cannot allocate %zu bytes\n", size);
        exit(1);
    }
    return p;
}
hasher *hasher_new(uint64_t key)
{
    hasher *h = xmalloc(sizeof *h);
    hasher_start(h, key);
    return h;
}
void hasher_free(hasher *h)
{
    if (!h)
        return;
    hasher_stop(h);
    free(h);
}
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    hasher h;
    hasher_start(&h, seed);
    uint64_t result = hasher_feed(&h, words[seed & 7]);
    hasher_stop(&h);
#else
    hasher *h = hasher_new(seed);
    uint64_t result = hasher_feed(h, words[seed & 7]);
    hasher_free(h);
#endif
    return result;
}
