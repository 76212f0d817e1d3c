/* A block is swapped into a callee's local and freed there, and the callee's block comes up in exchange. */
#include "support/probe.h"
#include "support/number.h"

CASE long fourth_power(long value)
{
    number n;
    if (number_init(&n, value))
        return -1;
    number_square(&n, &n);
    number_square(&n, &n);
    long result = n.digits[0];
    number_clear(&n);
    return result;
}

number total;

CASE void swapped_into_global(long value)
{
    number n;
    if (number_init(&n, value))
        abort();
    number_exchange(&n, &total);
    number_clear(&n);
}

int main(void)
{
    EXPECT(fourth_power(3) == 81, 0);
    EXPECT((swapped_into_global(6), scribble(), published = total.digits, total.digits[0] == 6), 1);
}
