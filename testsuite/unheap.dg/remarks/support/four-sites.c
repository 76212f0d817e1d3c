/* Four allocations that can all go: scalars, two slots and a buffer. */
#include <stdlib.h>
#include <string.h>

struct three { long a, b, c; };

static __attribute__((noinline)) int last_of(char *bytes, size_t size, int value)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = value + i % 2;
    int last = bytes[value % size];
    free(bytes);
    return last;
}

__attribute__((noipa)) long scalars(int steps)
{
    struct three *t = calloc(1, sizeof *t);
    while (steps--)
        t->c += t->b += ++t->a;
    long result = t->c;
    free(t);
    return result;
}

__attribute__((noipa)) int small_slot(int value)
{
    return last_of(malloc(256), 256, value);
}

__attribute__((noipa)) int large_slot(int value)
{
    return last_of(malloc(2000), 2000, value);
}

__attribute__((noipa)) int buffer(size_t size)
{
    return last_of(malloc(size), size, 2);
}

int main(void)
{
    return scalars(3) != 10 || small_slot(4) != 4 || large_slot(6) != 6 || buffer(1000) != 2;
}
