/* Each way to reach the heap without trying the stack breaks UNHEAP_STACK_FIRST. */
#define _GNU_SOURCE
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

#define APART static __attribute__((noinline))

void *volatile kept;

APART char *copy(const char *text)
{
    return strdup(text); /* { dg-note {which allocates on the heap} } */
}

APART size_t consume(char *text)
{
    size_t length = strlen(text);
    free(text);
    return length;
}

/* This gives the site in copy a buffer, which the next two paths do not pass. */
UNHEAP_STACK_FIRST size_t passes_pool(const char *text)
{
    return consume(copy(text));
}

UNHEAP_STACK_FIRST void passes_none(const char *text) /* { dg-error {'passes_none' is declared 'UNHEAP_STACK_FIRST'} } */
{
    char *word = copy(text); /* { dg-note {received by 'passes_none'} } */
    kept = word; /* { dg-note {the global 'kept'} } */
}

UNHEAP_STACK_FIRST char *hands_out(const char *text) /* { dg-error {'hands_out'} } */
{
    return copy(text); /* { dg-note {move the assertion to the function that frees the block} 0 } */
}

size_t gives_hands_out_a_pool(const char *text)
{
    return consume(hands_out(text));
}

/* One pool, and a permit for only one of two kinds. */
APART void two_kinds(char **first, char **second, const char *text)
{
    *first = strdup(text);
    *second = strdup(text + 1); /* { dg-note {which allocates on the heap} } */
}

UNHEAP_STACK_FIRST size_t passes_no_permit(const char *text) /* { dg-error {'passes_no_permit'} } */
{
    char *first, *second;
    two_kinds(&first, &second, text);
    kept = second;
    return consume(first);
}

/* One kind, of which one site is too large for any pool. */
APART char *either(const char *text)
{
    if (*text)
        return strdup(text);
    return calloc(1 << 20, 1); /* { dg-note {larger than max-slot} } */
}

UNHEAP_STACK_FIRST size_t partly_served(const char *text) /* { dg-error {'partly_served'} } */
{
    return consume(either(text));
}

APART char *grow(char *text, size_t size)
{
    return realloc(text, size); /* { dg-note {which resizes a block that may have come from the heap} } */
}

UNHEAP_STACK_FIRST size_t resizes_argument(char *text, size_t size) /* { dg-error {'resizes_argument'} } */
{
    return consume(grow(text, size));
}

UNHEAP_STACK_FIRST size_t resizes_global(size_t size) /* { dg-error {'resizes_global'} } */
{
    return consume(realloc(kept, size)); /* { dg-note {resizes a block} } */
}

UNHEAP_STACK_FIRST long escapes_rarely(long value) /* { dg-error {'escapes_rarely'} } */
{
    long *cell = malloc(sizeof *cell);
    if (!cell)
        abort();
    *cell = value;
    if (__builtin_expect(value == 42, 0)) {
        kept = cell; /* { dg-note {moves a block to the heap here} } */
        return 0;
    }
    free(cell);
    return value;
}

APART int quiet(int number)
{
    return number + 1;
}

APART __attribute__((noclone)) int apply(int (*function)(int), int number)
{
    return function(number) + 1; /* { dg-note {which calls through a function pointer} } */
}

UNHEAP_STACK_FIRST int known_target(int number)
{
    return apply(quiet, number);
}

UNHEAP_STACK_FIRST int callers_target(int (*function)(int)) /* { dg-error {'callers_target'} } */
{
    return apply(function, 1);
}

int (*elsewhere)(int);

UNHEAP_STACK_FIRST int unknown_target(void) /* { dg-error {'unknown_target'} } */
{
    return apply(elsewhere, 2);
}

int (*hook)(int) = quiet;

APART int other(int number)
{
    return number + 2;
}

void replace_hook(void)
{
    hook = other;
}

UNHEAP_STACK_FIRST int replaced_hook(int number) /* { dg-error {'replaced_hook'} } */
{
    return hook(number);
}

/* The library's call of a comparison can pass no pool. */
APART int compare(const void *key, const void *element)
{
    *(char **)key = strdup(element); /* { dg-note {which allocates on the heap} } */
    return 0;
}

UNHEAP_STACK_FIRST void writes_to_stream(FILE *out, int number) /* { dg-error {'writes_to_stream'} } */
{
    fprintf(out, "%d", number); /* { dg-note {calls 'fprintf', which may allocate} } */
    if (number < 0)
        exit(1);
}

UNHEAP_STACK_FIRST size_t formats_wide_text(const wchar_t *wide) /* { dg-error {'formats_wide_text'} } */
{
    char *text;
    return asprintf(&text, "%ls", wide) < 0 ? 0 : consume(text); /* { dg-note {with a format for which} } */
}

UNHEAP_STACK_FIRST size_t searches(const char *text) /* { dg-error {'searches'} } */
{
    char *found = NULL;
    size_t count = 1;
    lfind(&found, text, &count, 1, compare); /* { dg-note {may call 'compare' through a function pointer} } */
    return consume(found);
}
