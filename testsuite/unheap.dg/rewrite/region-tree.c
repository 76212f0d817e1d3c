/* Recursive functions build and free the tree, and also serve one that stays. */
#include "support/probe.h"

struct tree { struct tree *left, *right; int key; };

static NOINLINE struct tree *insert(struct tree *t, int key)
{
    if (!t) {
        t = calloc(1, sizeof *t);
        if (!t)
            abort();
        t->key = key;
    } else if (key < t->key) {
        t->left = insert(t->left, key);
    } else {
        t->right = insert(t->right, key);
    }
    return t;
}

static NOINLINE long total(const struct tree *t)
{
    return t ? total(t->left) + t->key + total(t->right) : 0;
}

static NOINLINE void destroy(struct tree *t)
{
    if (!t)
        return;
    destroy(t->left);
    destroy(t->right);
    free(t);
}

CASE long local_tree(int count)
{
    struct tree *root = NULL;
    for (int i = 0; i < count; i++)
        root = insert(root, i * 7 % count);
    long result = total(root);
    destroy(root);
    return result;
}

struct tree *lasting;

CASE void lasting_tree(int count)
{
    for (int i = 0; i < count; i++)
        lasting = insert(lasting, i);
}

int main(void)
{
    long sum;
    EXPECT(local_tree(20) == 190, 0);
    EXPECT_BETWEEN(local_tree(5000) == 12497500, 5000 - 1024, 5000 - 20);
    EXPECT((lasting_tree(5), scribble(), sum = total(lasting), destroy(lasting), sum == 10), 5);
}
