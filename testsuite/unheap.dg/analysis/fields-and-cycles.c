/* Pointers are followed through the fields of other local objects, each field apart. */
#include "support/prelude.h"

struct two { int *left, *right; };
struct link { struct link *next; int *payload; };

static NOINLINE void publish_right(struct two *t)
{
    global = t->right;
}

int only_one_field_escapes(int index)
{
    struct two t;
    t.left = calloc(4, sizeof(int));
    t.right = calloc(4, sizeof(int));
    publish_right(&t);
    int result = t.left[index];
    free(t.left);
    return result;
}
/* { dg-final { scan-dump-times unheap {^only_one_field_escapes: \d+: .* is GlobalEscape$} 1 } } */

int cycle(int steps)
{
    struct link *a = calloc(1, sizeof *a);
    struct link *b = calloc(1, sizeof *b);
    a->next = b;
    b->next = a;
    struct link *at = a;
    while (steps--)
        at = at->next;
    int result = at == b;
    free(a);
    free(b);
    return result;
}
/* { dg-final { scan-dump-times unheap {^cycle: \d+: .* is NoEscape$} 2 } } */

void cycle_escapes_whole(void)
{
    struct link *a = calloc(1, sizeof *a);
    struct link *b = calloc(1, sizeof *b);
    a->next = b;
    b->next = a;
    a->payload = malloc(4);
    global = b;
}
/* { dg-final { scan-dump-times unheap {^cycle_escapes_whole: \d+: .* is GlobalEscape$} 3 } } */

void stored_after_holder_escaped(void)
{
    struct two t;
    unknown(&t);
    t.left = malloc(4);
    unknown_without_arguments();
    free(t.left);
}
/* { dg-final { scan-dump-times unheap {^stored_after_holder_escaped: \d+: .* is GlobalEscape$} 1 } } */
