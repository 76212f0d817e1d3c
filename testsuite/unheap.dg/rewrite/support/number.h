/* Numbers in the style of a bignum library: a stack struct that owns its digits. */
#include <stdarg.h>

typedef struct { int used, room; long *digits; } number;

NOINLINE int number_init(number *n, long value)
{
    n->digits = calloc(n->room = 8, sizeof *n->digits);
    if (!n->digits)
        return -1;
    n->digits[0] = value;
    n->used = 1;
    return 0;
}

NOINLINE void number_clear(number *n)
{
    if (n->digits) {
        free(n->digits);
        n->digits = NULL;
    }
}

NOINLINE void number_exchange(number *a, number *b)
{
    number saved = *a;
    *a = *b;
    *b = saved;
}

NOINLINE int number_init_many(number *n, ...)
{
    va_list rest;
    va_start(rest, n);
    for (long value = 1; n; n = va_arg(rest, number *))
        if (number_init(n, value++))
            abort();
    va_end(rest);
    return 0;
}

NOINLINE void number_clear_many(number *n, ...)
{
    va_list rest;
    va_start(rest, n);
    for (; n; n = va_arg(rest, number *))
        number_clear(n);
    va_end(rest);
}

/* Works in a local, then swaps it with the result, whose old digits it frees. */
NOINLINE void number_square(const number *n, number *result)
{
    number work;
    if (number_init(&work, n->digits[0] * n->digits[0]))
        abort();
    number_exchange(&work, result);
    number_clear(&work);
}
