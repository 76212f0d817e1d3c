/* The block is freed by a callback. Where that may be any function, no pool can reach it. */
#include "../rewrite/support/probe.h"

struct list { void *items[4]; int count; void (*destroy)(void *); };

static void destroy_text(void *text)
{
    CHECK(*(char *)text == 'w');
    free(text);
}

static NOINLINE void list_clear(struct list *list)
{
    while (list->count)
        list->destroy(list->items[--list->count]);
}

CASE void use(const char *word, int plain)
{
    struct list list = {.destroy = plain ? free : destroy_text};
    list.items[list.count++] = strdup(word); /* { dg-rewritten {stack buffer} } */
    list.items[list.count++] = strdup(word);
    list_clear(&list);
}

CASE void use_known(const char *word)
{
    struct list list = {{strdup(word)}, 1, destroy_text};
    list_clear(&list);
}

static void (*volatile any_destroy)(void *) = destroy_text;

CASE void use_unknown(const char *word)
{
    struct list list = {{strdup(word)}, 1, any_destroy}; /* { dg-refused {through a function pointer} } */
    list_clear(&list);
}

CASE void use_directly(const char *word)
{
    struct list list = {{strdup(word)}, 1, NULL}; /* { dg-rewritten {stack buffer} } */
    while (list.count)
        destroy_text(list.items[--list.count]);
}

int main(void)
{
    use_directly("word");
    use("word", 0);
    use("word", 1);
    use_known("word");
    use_unknown("word");
}
