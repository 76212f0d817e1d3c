/* GCC drops the load with the branch that needs it, and only then has a tail call. */
/* { dg-do run } */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int verbose;

#define MEASURE(text)                   \
    if (!text)                          \
        abort();                        \
    snprintf(text, 100, "%ld", number); \
    *total += strlen(text);             \
    free(text)

static void trace(long value)
{
    if (verbose)
        printf("%ld\n", value);
}

__attribute__((noinline)) void walk(long *total, long number)
{
    if (!number)
        return;
    char *text = malloc(100); /* { dg-refused {tail call} } */
    MEASURE(text);
    walk(total, number - 1);
    trace(*total);
}

/* A load that is returned stays. */
__attribute__((noinline)) long sum(long *total, long number)
{
    if (!number)
        return 0;
    char *text = malloc(100); /* { dg-rewritten {stack} } */
    MEASURE(text);
    long result = sum(total, number - 1);
    return result + *total;
}

int main(void)
{
    long total = 0;
    walk(&total, 1000000);
    return sum(&total, 3) < total;
}
