/* What a number may be when it comes back from a union as a pointer. */
/* Each access must stay in its function, and name its member. */
/* { dg-additional-options "-fno-ipa-icf -fno-ipa-sra" } */
#include "support/parked.h"

struct node { char *word; };
struct value { int tag; union { uintptr_t number; char *text; void *any; struct node *node; } as; };

static NOINLINE void set_text(struct value *value, char *text) { value->as.text = text; }
static NOINLINE void set_node(struct value *value, struct node *node) { value->as.node = node; }
static NOINLINE void copy_number(struct value *to, const struct value *from) { to->as.number = from->as.number; }
static NOINLINE void park_text(const struct value *value) { parked = (uintptr_t)value->as.text; }
static NOINLINE void park_any(const struct value *value) { parked = (uintptr_t)value->as.any; }
static NOINLINE void park_node(const struct value *value) { parked = (uintptr_t)value->as.node; }
static NOINLINE void give_word(struct value *value, char *word) { value->as.node->word = word; }

static NOINLINE void assemble(struct value *value, const unsigned char *bytes)
{
    uintptr_t number = 0;
    for (int i = 0; i < 8; i++)
        number = number << 8 | bytes[7 - i];
    value->as.number = number;
}

/* One value is a text and then a number; the other is that number and then a node. */
CASE int text_is_no_node(void)
{
    static struct node node;
    struct value first, second;
    set_text(&first, word_new());
    int good = word_ends(first.as.text);
    first.as.number = 7;
    copy_number(&second, &first);
    good &= second.as.number == 7;
    set_node(&second, &node);
    park_node(&second);
    return good && parked == (uintptr_t)&node;
}

CASE int input_is_no_address(void)
{
    static unsigned char input[8];
    struct value value;
    struct node node;
    input[0] = (unsigned char)opaque(7);
    published = input;
    published = NULL;
    assemble(&value, input);
    int good = value.as.number == 7;
    set_node(&value, &node);
    give_word(&value, word_new());
    return word_ends(node.word) && good;
}

#define COMES_BACK(name, set, park)       \
    CASE void name(void)                  \
    {                                     \
        struct value first, second;       \
        set(&first, (void *)word_new());  \
        copy_number(&second, &first);     \
        park(&second);                    \
    }
COMES_BACK(text_as_text, set_text, park_text)
COMES_BACK(text_as_void, set_text, park_any)
COMES_BACK(node_as_node, set_node, park_node)
COMES_BACK(node_as_text, set_node, park_text)

CASE void pieces_as_text(void)
{
    struct value value;
    char *word = word_new();
    assemble(&value, (unsigned char *)&word);
    park_text(&value);
}

int main(void)
{
    EXPECT(text_is_no_node(), 0);
    EXPECT(input_is_no_address(), 0);
    EXPECT((text_as_text(), parked_word_lives()), 1);
    EXPECT((text_as_void(), parked_word_lives()), 1);
    EXPECT((node_as_node(), parked_word_lives()), 1);
    EXPECT((node_as_text(), parked_word_lives()), 1);
    EXPECT((pieces_as_text(), parked_word_lives()), 1);
}
