/* Needs the anchor, the pool's routines and a clone that takes a pool. ENTRY returns 0 if all is well, and
   makes no allocation once unheap has done its work. */
#include <stdlib.h>
#include <string.h>

#ifndef ENTRY
#define ENTRY main
#endif

static void nothing(void) {}

/* It may lead anywhere, so its caller has to check the depth of the stack. */
static void (*volatile unknown)(void) = nothing;
static volatile int length = 5;

struct item {
    struct item *next;
    long value;
};

static __attribute__((noinline)) struct item *push(struct item *list, long value)
{
    struct item *item = calloc(length, sizeof *item);
    if (!item)
        abort();
    item->next = list;
    item->value = value;
    return item;
}

static __attribute__((noinline)) long churn(void)
{
    long sum = 0;
    for (int round = 0; round < 20; round++) {
        struct item *list = NULL;
        long *values = NULL;
        for (int i = 0; i < length; i++) {
            list = push(list, i);
            if (!(values = realloc(values, (i + 1) * 3 * sizeof *values)))
                abort();
            values[i] = i;
        }
        unknown();
        while (list) {
            struct item *next = list->next;
            sum += values[list->value];
            free(list);
            list = next;
        }
        free(values);
    }
    return sum;
}

int ENTRY(void);

int ENTRY(void)
{
    return churn() != 200;
}
