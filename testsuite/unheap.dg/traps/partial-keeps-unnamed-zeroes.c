/* The bytes of a calloc that only the keeper reads are zero after the move. */
#include "../rewrite/support/probe.h"

struct node { long key, pad; struct node *next; char tag[5]; };

CASE int make(long key)
{
    struct node *node = calloc(1, sizeof *node); /* { dg-rewritten {only where it escapes} } */
    if (!node)
        abort();
    node->key = key;
    if (key == 2)
        published = node;
    else
        free(node);
    return 1;
}

static int is_kept_zeroed(void)
{
    scribble();
    make(2);
    const struct node *node = published;
    return node->key == 2 && !node->pad && !node->next && !memcmp(node->tag, "\0\0\0\0", 5);
}

int main(void)
{
    EXPECT(make(1), 0);
    EXPECT(is_kept_zeroed(), 1);
}
