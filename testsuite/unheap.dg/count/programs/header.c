#include <unheap.h>
#include <unheap.h>

#include <stdlib.h>

UNHEAP_BORROWS(1, 2) static int add(const int *a, const int *b) { return *a + *b; }
UNHEAP_NO_HEAP int twice(int value);
unsigned long allocations(void);

int twice(int value)
{
    int *cell = UNHEAP_MUST_REMOVE((int *)malloc(sizeof *cell));
    if (!cell)
        return 0;
    *cell = value;
    value = add(cell, cell);
    free(cell);
    return value;
}

unsigned long allocations(void)
{
    return unheap_read_counters().allocations;
}
