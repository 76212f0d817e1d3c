/* GCC finds out late that `verbose` is never set, and only then has a tail call. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int verbose;
static long total;
long odd(long number);

#define MEASURE(text)                   \
    if (!text)                          \
        abort();                        \
    snprintf(text, 100, "%ld", number); \
    total += strlen(text);              \
    free(text)

__attribute__((noinline)) long even(long number)
{
    if (!number)
        return 0;
    char *text = malloc(100); /* { dg-refused {tail call} } */
    MEASURE(text);
    long result = odd(number - 1);
    if (verbose)
        printf("%ld\n", result);
    return result;
}

__attribute__((noinline)) long odd(long number)
{
    return number ? even(number - 1) : 0;
}

/* A branch on the result stays. */
__attribute__((noinline)) long check(long number)
{
    char *text = malloc(100); /* { dg-rewritten {stack} } */
    MEASURE(text);
    long result = number ? check(number - 1) : 0;
    if (result)
        printf("%ld\n", result);
    return result;
}

int main(void)
{
    return even(1000000) || check(3);
}
