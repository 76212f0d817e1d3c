/* The walk that frees a region is left out while the region holds every block, and only if it does nothing else. */
#include "support/probe.h"

struct tree { struct tree *left, *right; char *name; long key; };

static NOINLINE struct tree *build(int depth)
{
    struct tree *t = calloc(1, sizeof *t);
    if (!t)
        abort();
    t->key = depth;
    if (depth) {
        t->left = build(depth - 1);
        t->right = build(depth - 1);
    }
    return t;
}

static NOINLINE long total(const struct tree *t)
{
    return t ? total(t->left) + t->key + total(t->right) : 0;
}

#define DESTRUCTOR(function, also)                                                                           \
    static NOINLINE void function(struct tree *t)                                                            \
    {                                                                                                        \
        if (!t)                                                                                              \
            return;                                                                                          \
        function(t->left);                                                                                   \
        function(t->right);                                                                                  \
        also;                                                                                                \
        free(t->name);                                                                                       \
        free(t);                                                                                             \
    }

#define OWNER(function, destructor, meanwhile)                                                               \
    CASE long function(int depth, char *given)                                                               \
    {                                                                                                        \
        struct tree *t = build(depth);                                                                       \
        long result = total(t);                                                                              \
        meanwhile;                                                                                           \
        destructor(t);                                                                                       \
        return result;                                                                                       \
    }

long destroyed;
char *cache;

static NOINLINE void count_one(void)
{
    destroyed++;
}

CASE char *unknown_name(void)
{
    return malloc(4);
}

static NOINLINE char *aligned_name(int depth)
{
    return depth & 1 ? aligned_alloc(64, 64) : malloc(8);
}

DESTRUCTOR(destroy, (void)0)
DESTRUCTOR(destroy_and_count, destroyed++)
DESTRUCTOR(destroy_and_call, count_one())
DESTRUCTOR(destroy_with_cache, if (t->key == 2) free(cache))

OWNER(plain, destroy, (void)0)
OWNER(counts, destroy_and_count, (void)0)
OWNER(calls, destroy_and_call, (void)0)
OWNER(frees_a_global, destroy_with_cache, (void)0)
OWNER(holds_callers_block, destroy, t->name = given)
OWNER(holds_unknown_block, destroy, t->name = unknown_name())
OWNER(holds_block_that_never_asks_the_pool, destroy, t->name = aligned_name(depth))

/* Without its frees the pool would fill up. */
CASE long in_a_loop(int turns)
{
    long result = 0;
    while (turns--) {
        struct tree *t = build(2);
        result += total(t);
        destroy(t);
    }
    return result;
}

int main(void)
{
    EXPECT(plain(2, NULL) == 4, 0);
    EXPECT_BETWEEN(plain(9, NULL) == 1013, 800, 1020);
    EXPECT(counts(2, NULL) == 4 && destroyed == 7, 0);
    EXPECT(calls(2, NULL) == 4 && destroyed == 14, 0);
    EXPECT((cache = unknown_name(), frees_a_global(2, NULL) == 4), 1);
    EXPECT(holds_callers_block(2, unknown_name()) == 4, 1);
    EXPECT(holds_unknown_block(2, NULL) == 4, 1);
    EXPECT(holds_block_that_never_asks_the_pool(1, NULL) == 1, 1);
    EXPECT(in_a_loop(1000) == 4000, 0);
}

/* { dg-final { scan-dump optimized {= MEM\[[^\]]* \+ 32B\];} plain } } */
/* { dg-final { scan-dump-not optimized {= MEM\[[^\]]* \+ 32B\];} counts } } */
