/* A callee's local is initialized and cleared like any temporary, but a swap sends its block to the caller. */
#include "../rewrite/support/probe.h"
#include "../rewrite/support/number.h"

static NOINLINE void power(number *n, int squarings)
{
    number work, unused;
    number_init_many(&work, &unused, NULL);
    work.digits[0] = n->digits[0];
    while (squarings--)
        number_square(&work, &work);
    if (work.digits[0] > n->digits[0])
        number_exchange(&work, n);
    number_clear_many(&unused, &work, NULL);
}

number lasting;

CASE long only_local(long value, int squarings)
{
    number n;
    number_init(&n, value); /* { dg-rewritten {uses a stack} } */
    power(&n, squarings);
    scribble();
    long result = n.digits[0];
    number_clear(&n);
    return result;
}

int main(void)
{
    CHECK(only_local(2, 3) == 256);
    number local;
    number_init(&local, opaque(2)); /* { dg-refused {memory that other code can reach} } */
    number_init(&lasting, opaque(3)); /* { dg-refused {memory that other code can reach} } */
    for (int squarings = 0; squarings < 3; squarings++) {
        power(&local, squarings);
        power(&lasting, squarings);
        scribble();
    }
    CHECK(local.digits[0] == 256 && lasting.digits[0] == 6561);
    number_exchange(&local, &lasting);
    number_clear_many(&local, &lasting, NULL);
}
