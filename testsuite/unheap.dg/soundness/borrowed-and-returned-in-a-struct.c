/* A struct that a borrowing function returns may hold the borrowed pointer. */
#include <stdio.h>
#include <stdlib.h>
#include <unheap.h>

struct view {
    const char *text;
    size_t length;
};

struct view view_of(const char *text);

UNHEAP_BORROWS(1) __attribute__((noinline)) struct view trim(const char *text)
{
    struct view view = view_of(text);
    view.length--;
    return view;
}

struct view make(int number)
{
    char *text = malloc(32); /* { dg-refused {'view_of'} } */
    snprintf(text, 32, "hello %d", number);
    return trim(text);
}

UNHEAP_BORROWS(1) __attribute__((noinline)) size_t measure(const char *text)
{
    return view_of(text).length;
}

size_t length_of(int number)
{
    char *text = malloc(32); /* { dg-rewritten {moved to the stack} } */
    snprintf(text, 32, "hello %d", number);
    size_t length = measure(text);
    free(text);
    return length;
}
