/* Two of five kinds of block share a permit. If a frame returns one of those to a caller that lets it escape,
   neither may come from the frame's pool. A hash decides which two, so each of the five is returned once. */
/* { dg-do run } */
#include <stdlib.h>

static volatile size_t size = 16;
static char *volatile global;

static __attribute__((noinline)) void make_five(char **five)
{
    five[0] = calloc(size, 1);
    five[1] = calloc(size, 1);
    five[2] = calloc(size, 1);
    five[3] = calloc(size, 1);
    five[4] = calloc(size, 1);
}

#define KEEPS(kept)                                                                                          \
    static __attribute__((noinline)) char *keeps_##kept(void)                                                \
    {                                                                                                        \
        char *five[5];                                                                                       \
        make_five(five);                                                                                     \
        free(five[((kept) + 1) % 5]);                                                                        \
        free(five[((kept) + 2) % 5]);                                                                        \
        free(five[((kept) + 3) % 5]);                                                                        \
        free(five[((kept) + 4) % 5]);                                                                        \
        return five[kept];                                                                                   \
    }

KEEPS(0)
KEEPS(1)
KEEPS(2)
KEEPS(3)
KEEPS(4)

int main(void)
{
    global = keeps_0();
    free(global);
    global = keeps_1();
    free(global);
    global = keeps_2();
    free(global);
    global = keeps_3();
    free(global);
    global = keeps_4();
    free(global);
    return 0;
}

/* The five that are returned, and two that share a permit with one. */
/* { dg-final { heap-allocations 7 } } */
