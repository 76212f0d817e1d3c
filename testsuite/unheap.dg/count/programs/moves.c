/* Blocks that start on the stack, and some of which move: to the heap or a caller's pool, in their own function
   or in a constructor. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline)) static

struct pair {
    long first, second;
};

static void *volatile kept;
static volatile long sum;

APART void keeps_some(long i)
{
    struct pair *pair = malloc(sizeof *pair);
    if (!pair)
        abort();
    pair->first = 2 * i;
    pair->second = i;
    if (__builtin_expect(i % 10 == 0, 0))
        kept = pair;
    else
        free(pair);
}

APART struct pair *makes_some(long i)
{
    struct pair *pair = malloc(sizeof *pair);
    if (!pair)
        abort();
    pair->first = 2 * i;
    pair->second = i;
    if (__builtin_expect(pair->second % 4 != 0, 1)) {
        free(pair);
        return NULL;
    }
    return pair;
}

APART void borrows(long i)
{
    struct pair *pair = makes_some(i);
    sum += pair ? pair->second : 0;
    free(pair);
}

APART void grows(long i)
{
    char *text = calloc(1, 20);
    for (size_t size = 40; size < 100 * (size_t)i; size *= 3)
        text = realloc(text, size);
    sum += strlen(text);
    free(text);
}

APART void formats(long i)
{
    char *text;
    if (asprintf(&text, "%*ld", (int)(i * i / 3), i) < 0)
        abort();
    sum += strlen(text);
    free(text);
}

int main(void)
{
    for (long i = 0; i < 100; i++) {
        keeps_some(i);
        kept = makes_some(i);
        borrows(i);
        grows(i);
        formats(i);
    }
}
