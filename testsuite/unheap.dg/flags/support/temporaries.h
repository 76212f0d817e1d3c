/* Three temporaries, one for each home: scalars, a slot and a buffer. It is C and C++, and prints nothing,
   so a run of temporaries() makes no allocation once unheap has done its work. */
#include <stdlib.h>
#include <string.h>

static volatile int length = 5;

static __attribute__((noinline)) long fill_and_sum(long *cells, int count)
{
    long sum = 0;
    for (int i = 0; i < count; i++)
        cells[i] = i * length;
    for (int i = 0; i < count; i++)
        sum += cells[count - 1 - i];
    return sum;
}

struct range {
    long low, high;
};

static __attribute__((noinline)) long in_scalars(void)
{
    struct range *range = (struct range *)malloc(sizeof *range);
    if (!range)
        abort();
    range->low = length;
    range->high = 0;
    while (range->high < 3 * range->low)
        range->high += length;
    long width = range->high - range->low;
    free(range);
    return width;
}

static __attribute__((noinline)) long in_slot(void)
{
    long *cells = (long *)malloc(16 * sizeof *cells);
    if (!cells)
        abort();
    long sum = fill_and_sum(cells, length);
    free(cells);
    return sum;
}

static __attribute__((noinline)) long in_buffer(void)
{
    int count = length;
    long *cells = (long *)malloc(count * sizeof *cells);
    if (!cells)
        abort();
    long sum = fill_and_sum(cells, count);
    free(cells);
    return sum;
}

static void temporaries(void)
{
    if (in_scalars() != 10 || in_slot() != 50 || in_buffer() != 50)
        abort();
}
