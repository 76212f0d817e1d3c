/* Uses of a pool that are as bad for it as can be, with hardly any other work. Run as: PATTERN TURNS.
   With -DWRAPPED the blocks come from wrappers, which then receive the pool. */
#include <stdlib.h>
#include <string.h>

#define APART static __attribute__((noinline))
#ifdef WRAPPED
#define WRAPPER APART
#else
#define WRAPPER static inline __attribute__((always_inline))
#endif

struct item {
    struct item *next;
};

static volatile size_t small = 8, medium = 100, large = 900;

WRAPPER struct item *new_item(size_t size)
{
    struct item *item = malloc(size);
    if (!item)
        abort();
    return item;
}

WRAPPER struct item *zeroed_item(size_t size)
{
    struct item *item = calloc(1, size);
    if (!item)
        abort();
    return item;
}

WRAPPER struct item *resize(struct item *item, size_t size)
{
    if (!(item = realloc(item, size)))
        abort();
    return item;
}

WRAPPER void drop(struct item *item)
{
    free(item);
}

/* Makes COUNT small items, and frees each GAPth again. */
static inline __attribute__((always_inline)) struct item *fill(int count, int gap)
{
    struct item *list = NULL;
    for (int i = 0; i < count; i++) {
        struct item *item = new_item(small);
        item->next = list;
        list = item;
    }
    int position = 0;
    for (struct item **link = &list; gap && *link;) {
        struct item *item = *link;
        if (++position % gap) {
            link = &item->next;
        } else {
            *link = item->next;
            drop(item);
        }
    }
    return list;
}

static inline __attribute__((always_inline)) void drop_all(struct item *list)
{
    for (struct item *next; list; list = next) {
        next = list->next;
        drop(list);
    }
}

/* Replaces one block over and over. It starts at the bottom of a pool that is then filled. */
APART void replace_one(long turns, size_t size, int fillers, int gap)
{
    struct item *block = new_item(size);
    struct item *list = fill(fillers, gap);
    while (turns--) {
        drop(block);
        block = new_item(size);
    }
    drop(block);
    drop_all(list);
}

APART void replace_two(long turns, size_t size, int fillers, int gap)
{
    struct item *first = new_item(size);
    struct item *list = fill(fillers / 8, gap);
    struct item *second = new_item(size);
    struct item *more = fill(fillers, gap);
    while (turns--) {
        drop(first);
        first = second;
        second = new_item(size);
    }
    drop(first);
    drop(second);
    drop_all(list);
    drop_all(more);
}

/* The pool is full before the first request, so each is a hit in glibc's per-thread cache. */
APART void behind_full_pool(long turns, size_t size, int gap)
{
    struct item *list = fill(300, gap);
    struct item *block = NULL;
    while (turns--) {
        drop(block);
        block = new_item(size);
    }
    drop(block);
    drop_all(list);
}

APART void zeroed_behind_full_pool(long turns, size_t size)
{
    struct item *list = fill(300, 0);
    struct item *block = NULL;
    while (turns--) {
        drop(block);
        block = zeroed_item(size);
    }
    drop(block);
    drop_all(list);
}

/* Small blocks earn searches, and large ones waste them. */
APART void mix(long turns, int fillers)
{
    struct item *little = new_item(small);
    struct item *list = fill(fillers, 2);
    struct item *big = NULL;
    while (turns--) {
        drop(little);
        drop(big);
        big = new_item(large);
        little = new_item(small);
    }
    drop(little);
    drop(big);
    drop_all(list);
}

/* A queue of LENGTH blocks of random sizes, which leave in nearly the order that they came. */
APART void churn(long turns, int length, unsigned sizes)
{
    struct item *head = NULL, **tail = &head;
    for (unsigned random = 1; turns--; random = random * 1103515245 + 12345) {
        struct item *item = new_item(small + (random >> 16 & (sizes - 1)));
        item->next = NULL;
        *tail = item;
        tail = &item->next;
        if (length) {
            length--;
            continue;
        }
        struct item **link = random >> 28 ? &head->next : &head;
        item = *link;
        *link = item->next;
        drop(item);
    }
    drop_all(head);
}

/* Two arrays grow by turns, so that neither is last in the pool. */
APART void grow_two(long turns, size_t step, size_t most)
{
    while (turns > 0) {
        struct item *first = NULL, *second = NULL;
        for (size_t size = step; size <= most; size += step, turns--) {
            first = resize(first, size);
            second = resize(second, size);
        }
        drop(first);
        drop(second);
    }
}

/* glibc grows this array in place, since the other block comes from its cache. */
APART void grow_one(long turns, size_t step, size_t most)
{
    while (turns > 0) {
        struct item *array = NULL, *other = NULL;
        for (size_t size = step; size <= most; size += step, turns--) {
            array = resize(array, size);
            drop(other);
            other = new_item(small);
        }
        drop(array);
        drop(other);
    }
}

int main(int argc, char **argv)
{
    long turns = atol(argv[argc - 1]);
#define PATTERN(name, call) \
    if (!strcmp(argv[1], name)) \
        return call, 0
    PATTERN("one-in-fragments", replace_one(turns, medium, 300, 4));
    PATTERN("one-large-in-fragments", replace_one(turns, large, 300, 2));
    PATTERN("one-among-few", replace_one(turns, large, 6, 2));
    PATTERN("one-too-large", replace_one(turns, 10 * large, 300, 2));
    PATTERN("two-in-fragments", replace_two(turns, large, 300, 2));
    PATTERN("two-among-few", replace_two(turns, 2 * large, 8, 2));
    PATTERN("one-past-five", replace_one(turns, 4 * large, 5, 0));
    PATTERN("full", behind_full_pool(turns, small, 0));
    PATTERN("full-with-gaps", behind_full_pool(turns, medium, 2));
    PATTERN("full-with-few-gaps", behind_full_pool(turns, small, 100));
    PATTERN("full-zeroed", zeroed_behind_full_pool(turns, small));
    PATTERN("mix", mix(turns, 300));
    PATTERN("churn-roomy", churn(turns, 8, 64));
    PATTERN("churn-tight", churn(turns, 70, 64));
    PATTERN("churn-one-size", churn(turns, 240, 1));
    PATTERN("churn-overfull", churn(turns, 40, 256));
    PATTERN("grow-two-slowly", grow_two(turns, small, 2000));
    PATTERN("grow-two-quickly", grow_two(turns, 4 * small, 1000));
    PATTERN("grow-two-large", grow_two(turns, medium, 2000));
    PATTERN("grow-one", grow_one(turns, 2 * small, 2000));
    PATTERN("grow-one-far", grow_one(turns, 2 * small, 30000));
    return 1;
}
