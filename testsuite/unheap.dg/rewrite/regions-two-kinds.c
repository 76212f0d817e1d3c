/* A recursion that hands out nodes, and strings that move from one field to another, still settles. */
#include "support/probe.h"

struct item { struct item *next, *child; char *key, *text; };

static NOINLINE void read_text(struct item *item, const char **at)
{
    item->text = strndup((*at)++, 1);
}

static NOINLINE void read_value(struct item *item, const char **at)
{
    if (**at != '{') {
        read_text(item, at);
        return;
    }
    for (++*at; **at != '}';) {
        struct item *member = calloc(1, sizeof *member);
        if (!member)
            abort();
        member->next = item->child;
        item->child = member;
        read_text(member, at);
        member->key = member->text;
        member->text = NULL;
        read_value(member, at);
    }
    ++*at;
}

static NOINLINE int count_and_free(struct item *item)
{
    if (!item)
        return 0;
    int count = 1 + count_and_free(item->next) + count_and_free(item->child);
    free(item->key);
    free(item->text);
    free(item);
    return count;
}

CASE int members(const char *text)
{
    struct item *root = calloc(1, sizeof *root);
    if (!root)
        abort();
    read_value(root, &text);
    return count_and_free(root) - 1;
}

int main(void)
{
    EXPECT(members("{a1b{c2d3}}") == 4, 0);
}
