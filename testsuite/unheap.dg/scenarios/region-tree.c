/* A tree built, folded and freed by three recursive functions. */
#include "scenario.h"
typedef struct tree {
    struct tree *left, *right;
    unsigned value;
} tree;
static tree *build(tree **pool, uint64_t seed, int depth)
{
#ifdef BY_HAND
    tree *t = (*pool)++;
#else
    tree *t = malloc(sizeof *t);
    if (!t)
        out_of_memory();
#endif
    t->value = seed & 255;
    t->left = depth ? build(pool, seed >> 3, depth - 1) : NULL;
    t->right = depth ? build(pool, seed >> 5, depth - 1) : NULL;
    return t;
}
static uint64_t fold(const tree *t)
{
    return t ? t->value + 3 * fold(t->left) + 5 * fold(t->right) : 0;
}
static void destroy(tree *t)
{
    if (!t)
        return;
    destroy(t->left);
    destroy(t->right);
    free(t);
}
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    tree nodes[31], *pool = nodes;
    return fold(build(&pool, seed, 4));
#else
    tree *t = build(NULL, seed, 4);
    uint64_t result = fold(t);
    destroy(t);
    return result;
#endif
}
