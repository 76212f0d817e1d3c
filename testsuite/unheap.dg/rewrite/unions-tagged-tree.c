/* A number, a text and two children share the bytes of a union. */
#include "support/probe.h"

struct value {
    enum { NUMBER, TEXT, PAIR } tag;
    union { long number; char *text; struct value *children[2]; };
};

static NOINLINE struct value *make(int depth, long seed)
{
    struct value *value = malloc(sizeof *value);
    if (!value)
        abort();
    value->tag = depth ? PAIR : seed & 1 ? TEXT : NUMBER;
    if (value->tag == TEXT)
        value->text = strdup("leaf");
    else if (value->tag == NUMBER)
        value->number = seed;
    for (int i = 0; depth && i < 2; i++)
        value->children[i] = make(depth - 1, 2 * seed + i);
    return value;
}

static NOINLINE long weigh(const struct value *value)
{
    if (value->tag == PAIR)
        return weigh(value->children[0]) + weigh(value->children[1]);
    return value->tag == TEXT ? (long)strlen(value->text) : value->number;
}

static NOINLINE void destroy(struct value *value)
{
    for (int i = 0; value->tag == PAIR && i < 2; i++)
        destroy(value->children[i]);
    if (value->tag == TEXT)
        free(value->text);
    free(value);
}

CASE int weighs(int depth, long expected)
{
    struct value *tree = make(depth, 0);
    int good = weigh(tree) == expected;
    destroy(tree);
    return good;
}

CASE void keeps_a_text(void)
{
    struct value *tree = make(1, 0);
    published = tree->children[1]->text;
    tree->children[1]->tag = NUMBER;
    destroy(tree);
}

int main(void)
{
    EXPECT(weighs(3, 28), 0);
    EXPECT_BETWEEN((keeps_a_text(), scribble(), !strcmp(published, "leaf")), 1, 4);
}
