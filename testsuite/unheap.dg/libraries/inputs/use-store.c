/* With an argument, each case must also make the number of requests that it names. */
#include "store.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

#define CASE __attribute__((noipa)) static int
#define EXPECT(condition, requests)                                                                          \
    (store_requests = 0, assert(condition), assert(!store_live), assert(argc < 2 || store_requests == (requests)))

static void *volatile published;

struct pair {
    long first, second;
};

CASE scalars(long value)
{
    struct pair *pair = store_zeroed(1, sizeof *pair);
    pair->first += value;
    long sum = pair->first + pair->second;
    store_drop(7, pair);
    return sum == value;
}

CASE buffer(int size)
{
    char *block = store_take(default_store, size);
    if (!block)
        return -1;
    memset(block, 'x', size - 1);
    block[size - 1] = '\0';
    long length = store_sum(block);
    store_drop(7, block);
    return length == size - 1;
}

CASE small_or_empty(unsigned char size)
{
    char *block = store_zeroed(size, 1);
    int result = block ? store_sum(block) : -1;
    store_drop(7, block);
    return result;
}

CASE product(size_t count, size_t size)
{
    char *block = store_zeroed(count, size);
    int result = block ? store_sum(block) : -1;
    store_drop(7, block);
    return result;
}

CASE copies(const char *text)
{
    char *whole = store_text(text);
    char *prefix = store_prefix(text, 2);
    char *bytes = store_copy(text, 4);
    int result = whole && prefix && bytes ? store_sum(whole) * 100 + store_sum(prefix) * 10 + store_sum(bytes)
                                          : !whole + !prefix + !bytes;
    store_drop(7, whole);
    store_drop(7, prefix);
    store_drop(7, bytes);
    return result;
}

CASE copied_pointer(const char *text)
{
    char *inner = store_text(text);
    char **outer = store_copy(&inner, sizeof inner);
    store_remember(*outer);
    store_drop(7, outer);
    return 1;
}

CASE formats(int width)
{
    char *text = store_format("%*d", width, 5);
    int right = store_sum(text) == width && text[width - 1] == '5';
    store_drop(7, text);
    return right;
}

CASE resizes(size_t size, long refusals)
{
    char *block = store_resize(8, NULL);
    char *neighbour = store_resize(8, NULL);
    strcpy(block, "seven!!");
    strcpy(neighbour, "x");
    store_refusals = refusals;
    char *moved = store_resize(size, block);
    store_refusals = 0;
    block = moved || !size ? moved : block;
    int result = (block ? store_sum(block) : 0) + 10 * (moved != NULL) + 100 * store_sum(neighbour);
    store_drop(7, block);
    store_drop(7, neighbour);
    return result;
}

struct node {
    struct node *next;
    long value;
};

__attribute__((noinline)) static void drop_list(struct node *list)
{
    for (struct node *next; list; list = next) {
        next = list->next;
        store_drop(7, list);
    }
}

CASE region(long count)
{
    struct node *list = NULL;
    long sum = 0;
    for (long i = 1; i <= count; i++) {
        struct node *node = store_new(sizeof *node);
        *node = (struct node){list, i};
        list = node;
    }
    for (struct node *node = list; node; node = node->next)
        sum += node->value;
    drop_list(list);
    return sum == count * (count + 1) / 2;
}

CASE waits(long value)
{
    struct pair *pair = store_new(sizeof *pair);
    *pair = (struct pair){value, value + 1};
    if (__builtin_expect(value < 0, 0))
        store_remember(pair);
    else
        store_drop(7, pair);
    return 1;
}

/* The product does not fit either parameter. */
CASE narrow_sizes(long value)
{
    long *rows = store_rows(20, 16);
    rows[0] = rows[39] = value;
    if (__builtin_expect(value < 0, 0)) {
        size_t size;
        published = rows;
        memcpy(&size, (char *)published - 16, sizeof size);
        store_remember(published);
        return size == 320;
    }
    store_drop(7, rows);
    return 1;
}

static int compare_keys(const void *left, const void *right)
{
    return *(void *const *)left != *(void *const *)right;
}

/* A result may point before its argument, and into the middle of an element. */
CASE found_inside(const char *text)
{
    void *list[] = {store_text(text), NULL};
    void *pair[] = {NULL, store_text(text)};
    store_remember(*store_previous(list + 1));
    store_remember(*store_value(list + 1, pair, sizeof pair, compare_keys));
    return 1;
}

CASE is_kept(void)
{
    store_remember(store_text("kept"));
    return 1;
}

int main(int argc, char **argv)
{
    EXPECT(scalars(5), 0);
    EXPECT(buffer(1) == 1 && buffer(2048) == 1, 0);
    EXPECT(buffer(2049) == 1, 1);
    EXPECT(buffer(0) == -1 && buffer(-1) == -1, 2);
    EXPECT(small_or_empty(255) == 0, 0);
    EXPECT(small_or_empty(0) == -1, 1);
    EXPECT(product(3, 5) == 0, 0);
    EXPECT(product(SIZE_MAX / 2 + 2, 2) == -1 && product(0, 5) == -1, 2);
    EXPECT(copies("abc") == 323, 0);
    EXPECT(copies(NULL) == 3, 3);
    EXPECT(copied_pointer("abc"), 1);
    EXPECT(formats(10), 0);
    EXPECT(formats(10000), 1);
    EXPECT(resizes(100, 0) == 117, 0);
    EXPECT(resizes(100000, 0) == 117, 1);
    EXPECT(resizes(100000, 1) == 107, 1);
    EXPECT(resizes(0, 0) == 100, 1);
    EXPECT(region(50), 0);
    assert(region(5000) && !store_live);
    EXPECT(waits(1), 0);
    EXPECT(waits(-1), 1);
    EXPECT(narrow_sizes(-1), 1);
    EXPECT(found_inside("abc"), 2);
    EXPECT(is_kept(), 1);
    (void)argv;
}
