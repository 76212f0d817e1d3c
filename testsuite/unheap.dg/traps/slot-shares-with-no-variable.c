/* GCC gives one place in the frame to variables that it takes to live at different times. */
#include "../rewrite/support/probe.h"

static NOINLINE void set_all(long *numbers, int count, long value)
{
    for (int i = 0; i < count; i++)
        numbers[i] = value;
}

static NOINLINE long add_up(const long *numbers, int count)
{
    long total = 0;
    for (int i = 0; i < count; i++)
        total += numbers[i];
    return total;
}

/* The stores to the block must not move before the slow load. */
CASE long after_an_array(unsigned index, unsigned divisor, int count)
{
    long loaded;
    {
        long array[8];
        set_all(array, count, 100);
        loaded = array[index % divisor];
    }
    long *block = malloc(8 * sizeof *block); /* { dg-rewritten {moved to the stack} } */
    if (!block)
        abort();
    block[0] = 1, block[1] = 2, block[2] = 3, block[3] = 4;
    long total = add_up(block, count / 2);
    free(block);
    return loaded * 1000 + total;
}

/* Once the loop is unrolled, its second turn reaches the array without naming it. */
CASE long between_turns(int count, int start)
{
    long *block = malloc(16 * sizeof *block), total = 0; /* { dg-rewritten {moved to the stack} } */
    if (!block)
        abort();
    for (int turn = 0; turn < 2; turn++) {
        {
            long array[16];
            set_all(array + start, count - start, 7);
            total += add_up(array + start, count - start);
        }
        if (turn == 0)
            set_all(block, count, 1000);
    }
    total += add_up(block, count);
    free(block);
    return total;
}

struct quad {
    long a, b, c, d;
};

CASE long sum_quad(struct quad quad)
{
    return quad.a + quad.b + quad.c + quad.d;
}

/* The scalars are passed in a temporary, which is dead in the one turn that names the array. */
CASE long in_last_turn(int count, int start, struct quad *given)
{
    long total = 0;
#pragma GCC unroll 3
    for (int turn = 0; turn < 3; turn++) {
        long array[16];
        if (turn > 0)
            set_all(array + start, count - start, 7);
        if (turn != 1) {
            struct quad *copy = malloc(sizeof *copy); /* { dg-rewritten {replaced by} } */
            if (!copy)
                abort();
            *copy = *given;
            given->a = 0;
            copy->b += count;
            total += sum_quad(*copy);
            free(copy);
        }
        if (turn > 0)
            total += add_up(array + start, count - start);
    }
    return total;
}

int main(void)
{
    CHECK(after_an_array(7, 7, 8) == 100010);
    CHECK(between_turns(16, 1) == 16210);
    struct quad quad = {1000, 1000, 1000, 1000};
    CHECK(in_last_turn(16, 1, &quad) == 7242);
}
