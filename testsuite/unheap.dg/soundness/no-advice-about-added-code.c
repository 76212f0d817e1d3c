/* These warnings would be about code that the user did not write. */
/* { dg-do compile } */
/* { dg-options "-O2 -fstack-protector -Wstack-protector -Wsuggest-attribute=const" } */
#include <stdlib.h>
#include <string.h>
void other(void);
int f(int i)
{
    char *p = malloc(500); /* { dg-rewritten {moved to the stack} } */
    if (!p)
        return 0;
    memset(p, i, 500);
    p[i] = 3;
    other();
    int r = p[i / 2];
    free(p);
    return r;
}
/* Later versions remove this block themselves, and give the advice. */
#if __GNUC__ < 15
int g(int i)
{
    int *p = malloc(sizeof *p);
    if (!p)
        return 0;
    *p = i;
    int r = *p * 2;
    free(p);
    return r;
}
#endif
int h(int i, int j)
{
    char *p = calloc(4, 1); /* { dg-rewritten {moved to the stack} } */
    p[i] = 1;
    int r = p[j];
    free(p);
    return r;
}
