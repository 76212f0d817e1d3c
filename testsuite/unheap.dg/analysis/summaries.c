/* What the file's own functions do with their parameters, per call and through recursion. */
#include "support/prelude.h"

NOINLINE void copy_and_keep_second(char *first, char *second)
{
    *second = *first;
    global = second;
}

void per_parameter(void)
{
    char *first = calloc(8, 1);
    char *second = malloc(8);
    copy_and_keep_second(first, second);
    free(first);
}
/* { dg-final { scan-dump-times unheap {^per_parameter: \d+: .* is ArgEscape$} 1 } } */
/* { dg-final { scan-dump-times unheap {^per_parameter: \d+: .* is GlobalEscape$} 1 } } */

NOINLINE char *skip_blanks(char *text)
{
    while (*text == ' ')
        text++;
    return text;
}

int per_call(const char *text)
{
    char *local = strdup(text);
    char *kept = strdup(text);
    global = skip_blanks(kept);
    int result = *skip_blanks(local);
    free(local);
    return result;
}
/* { dg-final { scan-dump-times unheap {^per_call: \d+: .* is ArgEscape$} 1 } } */
/* { dg-final { scan-dump-times unheap {^per_call: \d+: .* is GlobalEscape$} 1 } } */

NOINLINE int is_odd(const char *text);

NOINLINE int is_even(const char *text)
{
    return *text ? is_odd(text + 1) : 1;
}

NOINLINE int is_odd(const char *text)
{
    return *text ? is_even(text + 1) : 0;
}

int recursion_reads(const char *text)
{
    char *copy = strdup(text);
    int result = is_even(copy);
    free(copy);
    return result;
}
/* { dg-final { scan-dump-times unheap {^recursion_reads: \d+: .* is ArgEscape$} 1 } } */

NOINLINE int rotate(int depth, void *a, void *b, void *c)
{
    if (depth)
        return 2 * rotate(depth - 1, b, c, a) ^ depth;
    global = a;
    return 0;
}

int recursion_keeps(int depth)
{
    return rotate(depth, NULL, NULL, malloc(8));
}
/* { dg-final { scan-dump-times unheap {^recursion_keeps: \d+: .* is GlobalEscape$} 1 } } */

NOINLINE void store_then_publish(void **into, void **from, void *value)
{
    *into = value;
    global = *from;
}

int distinct_arguments(void)
{
    void *into, *from = NULL;
    store_then_publish(&into, &from, calloc(8, 1));
    int result = *(char *)into;
    free(into);
    return result;
}
/* { dg-final { scan-dump-times unheap {^distinct_arguments: \d+: .* is ArgEscape$} 1 } } */

void aliased_arguments(void)
{
    void *cell = NULL;
    store_then_publish(&cell, &cell, malloc(8));
}
/* { dg-final { scan-dump-times unheap {^aliased_arguments: \d+: .* is GlobalEscape$} 1 } } */

__attribute__((weak)) void replaceable(char *bytes)
{
    *bytes = 0;
}

void weak_callee(void)
{
    char *p = malloc(8);
    replaceable(p);
    free(p);
}
/* { dg-final { scan-dump-times unheap {^weak_callee: \d+: .* is GlobalEscape$} 1 } } */
