/* What UNHEAP_STACK_FIRST accepts uses the heap only when the stack has no room. */
/* { dg-do run } */
/* { dg-additional-options -fplugin-arg-unheap-count } */
#define _GNU_SOURCE
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

#define APART static __attribute__((noinline))

void *volatile kept;

/* The last words of a process may allocate. */
APART void *checked(void *block)
{
    if (!block) {
        fprintf(stderr, "out of memory\n");
        exit(1);
    }
    return block;
}

APART char *filled(size_t size)
{
    char *text = checked(malloc(size + 1));
    text[size] = '\0';
    return memset(text, 'a', size);
}

APART size_t consume(char *text)
{
    size_t length = strlen(text);
    free(text);
    return length;
}

/* It does not matter that main keeps another block from the same site. */
UNHEAP_STACK_FIRST size_t from_callee(size_t size)
{
    assert(size > 0);
    return consume(filled(size));
}

APART void grow(char **text, size_t size)
{
    *text = checked(realloc(*text, size + 1));
}

UNHEAP_STACK_FIRST size_t resized(size_t size)
{
    char *text = filled(1);
    grow(&text, size);
    text[size] = '\0';
    return consume(memset(text, 'b', size));
}

struct digits { char *at; size_t capacity; };

APART void reserve(struct digits *digits, size_t size)
{
    digits->at = checked(digits->capacity ? realloc(digits->at, size) : malloc(size));
    digits->capacity = size;
}

/* What the pointer starts out with is never resized, and is no heap block. */
UNHEAP_STACK_FIRST size_t from_placeholder(size_t size)
{
    static const char placeholder[1];
    struct digits digits = {(char *)placeholder, 0};
    reserve(&digits, 1);
    reserve(&digits, size + 1);
    digits.at[size] = '\0';
    return consume(memset(digits.at, 'd', size));
}

/* Called with NULL, it still makes the block that it could hand out. */
APART __attribute__((optimize("no-ipa-cp"))) size_t measure(size_t size, char **out, int turns)
{
    char *text = filled(size);
    size_t length = strlen(text);
    if (out)
        *out = text;
    else
        free(text);
    return turns ? (length + measure(size, out, turns - 1)) / 2 : length;
}

UNHEAP_STACK_FIRST size_t not_wanted(size_t size)
{
    return measure(size, NULL, size % 2);
}

struct node { struct node *next; };

APART struct node *list_of(size_t length)
{
    if (!length)
        return NULL;
    struct node *node = checked(malloc(sizeof *node));
    node->next = list_of(length - 1);
    return node;
}

UNHEAP_STACK_FIRST size_t recursive(size_t size)
{
    size_t length = 0;
    for (struct node *next, *node = list_of(size); node; node = next, length++) {
        next = node->next;
        free(node);
    }
    return length;
}

UNHEAP_STACK_FIRST size_t formatted(size_t size)
{
    char *text;
    return asprintf(&text, "%*d", (int)size, 1) < 0 ? 0 : consume(text);
}

APART char *doubled(size_t size)
{
    return filled(2 * size);
}

static char *(*const makers[])(size_t) = {filled, doubled};

UNHEAP_STACK_FIRST size_t by_table(size_t size)
{
    return consume(makers[size % 2](size));
}

/* Only its caller knows the target. */
APART __attribute__((noclone)) size_t apply(char *(*make)(size_t), size_t size)
{
    return consume(make(size));
}

UNHEAP_STACK_FIRST size_t by_argument(size_t size)
{
    return apply(filled, size);
}

struct hooks { void *(*allocate)(size_t); } hooks = {malloc};

UNHEAP_STACK_FIRST size_t by_hook(size_t size)
{
    char *text = checked(hooks.allocate(size + 1));
    text[size] = '\0';
    return consume(memset(text, 'c', size));
}

UNHEAP_NO_HEAP size_t strict(size_t size)
{
    return size;
}

UNHEAP_STACK_FIRST size_t nested(size_t size)
{
    return from_callee(strict(size));
}

int main(void)
{
    size_t (*volatile functions[])(size_t) = {from_callee, resized,     recursive, formatted,
                                              by_table,    by_argument, by_hook,   nested,
                                              from_placeholder, not_wanted};
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        unheap_reset_counters();
        assert(functions[i](10) == 10);
        struct unheap_counters small = unheap_read_counters();
        assert(small.served > 0 && small.allocations == 0);
        assert(functions[i](20000) == 20000);
        struct unheap_counters large = unheap_read_counters();
        assert(large.allocations > 0 && large.allocations == large.fallbacks);
    }
    kept = filled(3);
    return 0;
}
