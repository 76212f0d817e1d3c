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

int main(void)
{
    number local;
    number_init(&local, opaque(2));
    number_init(&lasting, opaque(3));
    for (int squarings = 0; squarings < 3; squarings++) {
        power(&local, squarings);
        power(&lasting, squarings);
        scribble();
    }
    CHECK(local.digits[0] == 256 && lasting.digits[0] == 6561);
    number_exchange(&local, &lasting);
    number_clear_many(&local, &lasting, NULL);
}
