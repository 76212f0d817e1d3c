/* What a number may be when it comes back from a union as a pointer. */
/* Each access must stay in its function. */
/* { dg-additional-options "-fno-ipa-icf -fno-ipa-sra" } */
#include "support/parked.h"

struct node { char *word; };
struct value { int tag; union { uintptr_t number; char *text; struct node *node; } as; };
union token { uintptr_t number; char *text; struct node *node; };

static NOINLINE void set_text(union token *token, char *text) { token->text = text; }
static NOINLINE void set_node(union token *token, struct node *node) { token->node = node; }
static NOINLINE void copy_token(union token *to, const union token *from) { to->number = from->number; }
static NOINLINE void take_number(struct value *to, const union token *from) { to->as.number = from->number; }
static NOINLINE void park(const struct value *value) { parked = (uintptr_t)value->as.node; }
static NOINLINE void give(struct value *value, char *word) { value->as.node->word = word; }
static NOINLINE void give_by_cast(const union token *token, char *word) { ((struct node *)token->number)->word = word; }
static NOINLINE void give_to_token(const union token *token, char *word) { token->node->word = word; }

static NOINLINE void parse(struct value *value, const char *digits)
{
    uintptr_t number = 0;
    while (*digits)
        number = number * 10 + *digits++ - '0';
    value->as.number = number;
}

static struct node outer;
char input[] = "7";

/* A token is a text and then a number. A value is that number and then a node. */
CASE int text_is_no_node(void)
{
    union token token;
    struct value value;
    struct node node;
    set_text(&token, input);
    if (opaque(1))
        token.number = 7;
    take_number(&value, &token);
    int good = value.as.number == 7;
    value.as.node = &node;
    give(&value, word_new());
    return word_ends(node.word) && good;
}

CASE int numeral_is_no_address(int in_library)
{
    struct value value;
    struct node node;
    if (in_library)
        value.as.number = strtoul(input, NULL, 16);
    else
        parse(&value, input);
    int good = value.as.number == 7;
    value.as.node = &node;
    give(&value, word_new());
    return word_ends(node.word) && good;
}

CASE void text_escapes(void)
{
    union token token;
    struct value value;
    set_text(&token, word_new());
    take_number(&value, &token);
    park(&value);
}

CASE void node_is_a_node(void)
{
    union token token;
    struct value value;
    set_node(&token, &outer);
    take_number(&value, &token);
    give(&value, word_new());
}

CASE void text_is_cast(void)
{
    union token token;
    set_text(&token, (char *)&outer);
    give_by_cast(&token, word_new());
}

CASE void text_is_copied(void)
{
    union token first, second;
    set_text(&first, (char *)&outer);
    copy_token(&second, &first);
    give_to_token(&second, word_new());
}

int main(void)
{
    EXPECT(text_is_no_node(), 0);
    EXPECT(numeral_is_no_address(0) && numeral_is_no_address(1), 0);
    EXPECT((text_escapes(), parked_word_lives()), 1);
    EXPECT((node_is_a_node(), scribble(), word_ends(outer.word)), 1);
    EXPECT((text_is_cast(), scribble(), word_ends(outer.word)), 1);
    EXPECT((text_is_copied(), scribble(), word_ends(outer.word)), 1);
}
