/* The runtime's calls in a counted build break no assertion. */
/* { dg-do run } */
/* { dg-additional-options -fplugin-arg-unheap-count } */
#include <stdlib.h>
#include <unheap.h>

UNHEAP_NO_HEAP int twice(int number)
{
    int *cell = UNHEAP_MUST_REMOVE(malloc(sizeof *cell));
    *cell = number;
    number += *cell;
    free(cell);
    return number;
}

int main(int argc, char **argv)
{
    return twice(argc) != 2 || unheap_read_counters().served != 1;
}
