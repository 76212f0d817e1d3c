/* The address of element N of an array of one is not always that of its first. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

struct record {
    int before;
    int items[1];
    int after;
};

__attribute__((noipa)) int last_item(int count, int value)
{
    struct record *record = malloc(sizeof *record); /* { dg-rewritten {moved to the stack} } */
    if (!record)
        abort();
    record->before = -1;
    record->items[0] = value;
    record->after = -2;
    int *end = &record->items[count];
    int last = end[-1];
    free(record);
    return last;
}

int main(void)
{
    return last_item(1, 7) != 7;
}
