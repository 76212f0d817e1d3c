/* A search of the pool that finds nothing must not join the current run to the free block before it. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

enum { SLOTS = 24, ROUNDS = 200000 };

static NOINLINE int all_equal(const char *block, size_t size, char value)
{
    for (size_t i = 0; i < size; i++)
        if (block[i] != value)
            return 0;
    return 1;
}

int main(void)
{
    char *blocks[SLOTS] = {0};
    size_t sizes[SLOTS] = {0};
    unsigned seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        seed = seed * 1103515245 + 12345;
        unsigned i = (seed >> 16) % SLOTS;
        if (!all_equal(blocks[i], sizes[i], (char)i))
            abort();
        free(blocks[i]);
        seed = seed * 1103515245 + 12345;
        sizes[i] = 1 + (seed >> 16) % (round % 8 ? 100 : 1500);
        blocks[i] = malloc(sizes[i]); /* { dg-rewritten {stack region} } */
        if (!blocks[i])
            abort();
        memset(blocks[i], (int)i, sizes[i]);
    }
    for (int i = 0; i < SLOTS; i++)
        free(blocks[i]);
    return 0;
}
