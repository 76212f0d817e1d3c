/* In a recursion, a slot of all the exempt bytes leaves none for its alignment, so its frame is checked. */
#include "support/probe.h"

#define WALK(name, size)                                   \
    int name(int depth)                                    \
    {                                                      \
        char *bytes = calloc(size, 1);                     \
        bytes[depth % size] = 1;                           \
        int sum = depth ? name(depth - 1) : 0;             \
        sum += bytes[sum % size];                          \
        free(bytes);                                       \
        return sum;                                        \
    }

CASE WALK(fits, 48)
CASE WALK(fills, 64)

int main(void)
{
    EXPECT(fits(5) == 6, 0);
    EXPECT(fills(5) == 6, 0);
}

/* { dg-final { scan-dump optimized {unheap\.take_fixed} fits } } */
/* { dg-final { scan-dump optimized {unheap\.take_stack} fills } } */
