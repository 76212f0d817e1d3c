/* A node that a union once held as text, or whose bits are returned or passed on, still leads to its fields. */
/* { dg-do run } */
#include "support/outlives.h"

struct node { char *text; };
union raw { char *bytes; uint64_t bits; };
union value { struct node *node; uint64_t bits; };
union cell { struct node *node; uint64_t bits; double real; };

static __attribute__((noinline)) void grab(union raw *raw) { raw->bytes = malloc(sizeof(struct node)); }
static NOINLINE void convert(union cell *to, union value *from, int i) { to[i].bits = from[i].bits; }
static NOINLINE uint64_t get(union raw *from, int i) { return from[i].bits; }
static NOINLINE void set(union raw *to, int i, uint64_t bits) { to[i].bits = bits; }

CASE void stored_again_as_a_node(int i)
{
    union raw raw;
    union value values[2];
    union cell cells[2];
    grab(&raw); /* { dg-rewritten {stack} } */
    values[i].node = (struct node *)raw.bytes;
    values[i].node->text = hello();
    convert(cells, values, i);
    kept = cells[i].node->text;
    free(raw.bytes);
}

struct tagged { long is_text; union { char *bytes; struct node *node; uint64_t bits; } as; };
size_t letters;

/* GCC copies the union by the member that is named. */
NOINLINE void push(struct tagged *to, const struct tagged *from)
{
    struct tagged value = *from;
    if (value.is_text)
        letters += strlen(value.as.bytes);
    *to = value;
}

NOINLINE void untag(union cell *to, struct tagged *from) { to->bits = from->as.bits; }

CASE void copied_as_text(void)
{
    struct tagged from = {0, {.node = malloc(sizeof(struct node))}}, to;
    union cell cell;
    from.as.node->text = hello();
    push(&to, &from);
    untag(&cell, &to);
    kept = cell.node->text;
    free(from.as.node);
}

#define COPIER(name, bits) \
    CASE void name(int i) \
    { \
        union raw from[2], to[2]; \
        struct node *node = malloc(sizeof *node); \
        node->text = hello(); \
        from[i].bytes = (char *)node; \
        set(to, i, bits); \
        kept = ((struct node *)to[i].bytes)->text; \
        free(node); \
    }

COPIER(returned, get(from, i))
COPIER(passed, from[i & 1].bits)

int main(void)
{
    stored_again_as_a_node(1);
    check_hello(kept);
    copied_as_text();
    check_hello(kept);
    returned(1);
    check_hello(kept);
    passed(1);
    check_hello(kept);
}
