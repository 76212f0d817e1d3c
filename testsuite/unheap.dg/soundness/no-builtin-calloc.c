/* Under -fno-builtin-calloc, a test can make its own calloc fail. malloc is still the C library's. */
/* { dg-do run } */
/* { dg-plain-sources support/refusing-calloc.c } */
/* { dg-additional-options "-fno-builtin-calloc" } */
#include <stdlib.h>

extern int refuse;

__attribute__((noinline)) int work(int n)
{
    int *p = calloc(4, sizeof *p); /* { dg-refused {'calloc' that may not be the C library's} } */
    if (!p)
        return -1;
    p[n] = 1;
    int r = p[2];
    free(p);
    return r;
}

__attribute__((noinline)) int work_with_malloc(int n)
{
    int *p = malloc(4 * sizeof *p); /* { dg-rewritten {moved to the stack} } */
    if (!p)
        return -1;
    p[1] = 2;
    p[n] = 1;
    int r = p[1];
    free(p);
    return r;
}

int main(int argc, char **argv)
{
    refuse = 1;
    int r = work(argc);
    refuse = 0;
    return r != -1 || work_with_malloc(argc) != 1;
}
