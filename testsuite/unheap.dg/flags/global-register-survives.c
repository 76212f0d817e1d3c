/* A function with a static chain realigns its stack through r13, so none may take a pool while the user has r13. */
/* { dg-do run } */
#include <stdlib.h>

register long held __asm__("r13");

static __attribute__((noinline)) long *make(int count)
{
    _Alignas(64) volatile char aligned[64];
    volatile char varying[count + 1];
    varying[count] = aligned[3] = 1;
    long *cells = malloc(count * sizeof *cells);
    if (!cells)
        abort();
    cells[0] = aligned[3] + varying[count] + held;
    return cells;
}

int main(int argc, char **argv)
{
    long outer = held;
    held = 75;
    long *cells = make(argc);
    int is_wrong = cells[0] != 77 || held != 75;
    free(cells);
    held = outer;
    return is_wrong;
}
