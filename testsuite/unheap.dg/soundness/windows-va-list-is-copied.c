/* The Windows convention's va_copy takes its source by value. */
/* { dg-do run } */
#include "support/scribble.h"
#include <stdarg.h>
#include <stdlib.h>

int *kept;

static __attribute__((ms_abi, noinline)) void keep(int count, ...)
{
    __builtin_ms_va_list list, copy;
    __builtin_ms_va_start(list, count);
    __builtin_ms_va_copy(copy, list);
    kept = __builtin_va_arg(copy, int *);
    __builtin_ms_va_end(copy);
    __builtin_ms_va_end(list);
}

static __attribute__((noinline)) int peek(int count, ...)
{
    va_list list;
    va_start(list, count);
    int value = *va_arg(list, int *);
    va_end(list);
    return value;
}

static __attribute__((noipa)) void make(int value)
{
    int *given = malloc(sizeof *given); /* { dg-refused {passed to 'keep'} } */
    int *lent = malloc(sizeof *lent); /* { dg-rewritten {stack} } */
    if (!given || !lent)
        abort();
    *lent = value;
    *given = peek(1, lent);
    free(lent);
    keep(1, given);
}

int main(void)
{
    make(42);
    scribble();
    return *kept != 42;
}
