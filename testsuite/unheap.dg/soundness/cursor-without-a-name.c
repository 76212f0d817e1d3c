/* &block->items[i] makes a pointer that has no SSA name, in a block that waits across another allocation. */
/* { dg-do run } */
#include <stdlib.h>

struct row {
    int items[4];
};

static long seen;

__attribute__((noipa)) void keep(struct row *row, long *index)
{
    seen = row->items[2] * 10 + *index;
}

__attribute__((noipa)) int fill(int from, int escapes)
{
    struct row *row = calloc(1, sizeof *row); /* { dg-rewritten {only where it escapes} } */
    if (!row)
        abort();
    long *index = malloc(sizeof *index);
    if (!index)
        abort();
    for (int *item = &row->items[from]; item < row->items + 4; item++)
        *item = escapes + 3;
    *index = from;
    if (__builtin_expect(escapes, 0)) {
        keep(row, index);
        return 0;
    }
    int result = row->items[3] + *index;
    free(index);
    free(row);
    return result;
}

int main(void)
{
    return fill(1, 0) != 4 || fill(2, 1) || seen != 42;
}
