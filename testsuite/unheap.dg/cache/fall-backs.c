/* What does not fit a buffer or a region comes from the cache, and goes back to it. */
/* { dg-do run } */
#include "support/observe.h"

struct node {
    struct node *next;
    char bytes[200];
};

static size_t peak;

static NOIPA void note_peak(void)
{
    peak = heap_in_use();
}

static NOIPA void buffer(size_t size)
{
    char *block = malloc(size); /* { dg-rewritten {stack buffer} } */
    fill(block, size, 1);
    note_peak();
    CHECK(holds(block, size, 1));
    free(block);
}

static NOIPA void region(size_t count)
{
    struct node *list = NULL;
    for (size_t i = 0; i < count; i++) {
        struct node *node = malloc(sizeof *node); /* { dg-rewritten {region} } */
        node->next = list;
        list = node;
    }
    note_peak();
    for (struct node *next; list; list = next) {
        next = list->next;
        free(list);
    }
}

static void check_cached(void (*work)(size_t), size_t amount)
{
    size_t before = heap_in_use();
    for (int i = 0; i < 20; i++)
        work(amount);
    size_t between = heap_in_use();
    work(amount);
    CHECK(between > before + 10000 && peak == between);
}

int main(void)
{
    check_cached(buffer, 20000);
    check_cached(region, 500);
}
