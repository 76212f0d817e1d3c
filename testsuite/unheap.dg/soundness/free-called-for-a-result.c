/* free is called through a type with a result, on a path that never runs. */
/* { dg-do run } */
/* { dg-additional-options "-w" } */
#include <stdlib.h>
static int dispose(int (*destroy)(void *), void *p) { return destroy(p); }
int main(int argc, char **argv)
{
    int *p = malloc(sizeof *p); /* { dg-rewritten {only where it escapes} } */
    *p = argc;
    if (*p > 5)
        return dispose((int (*)(void *))free, p);
    free(p);
    return 0;
}
