/* Pointers are followed through va_arg. */
#include "support/probe.h"
#include "support/number.h"

CASE long cleared_together(long value)
{
    number a, b, c;
    if (number_init(&a, value) || number_init(&b, value + 1) || number_init(&c, value + 2))
        abort();
    long result = a.digits[0] * b.digits[0] * c.digits[0];
    number_clear_many(&a, &b, &c, NULL);
    return result;
}

CASE long made_together(long value)
{
    number a, b, c;
    number_init_many(&a, &b, &c, NULL);
    long result = value + a.digits[0] + b.digits[0] * c.digits[0];
    number_clear_many(&a, &b, &c, NULL);
    return result;
}

static NOINLINE void keep_last(int count, ...)
{
    va_list rest;
    va_start(rest, count);
    while (count--)
        published = va_arg(rest, number *)->digits;
    va_end(rest);
}

CASE void kept_through_va_arg(long value)
{
    number n;
    if (number_init(&n, value))
        abort();
    keep_last(1, &n);
}

int main(void)
{
    EXPECT(cleared_together(2) == 24, 0);
    EXPECT(made_together(10) == 17, 0);
    EXPECT((kept_through_va_arg(9), scribble(), *(long *)published == 9), 1);
}
