/* What the program has looked up by "is it NULL?" would be stale after a late failure. */
/* { dg-do run } */
/* { dg-additional-options "-Wl,--wrap=malloc" } */
/* { dg-plain-sources support/refusing-malloc.c } */
#include <stdlib.h>

__attribute__((used)) int status_for[2] = {1, 0};
long *volatile kept;

#define FINISH(block)            \
    block[0] = block[1] = value; \
    if (keeps) {                 \
        kept = block;            \
        return 0;                \
    }                            \
    value = block[1];            \
    free(block);                 \
    return value

static __attribute__((noipa)) long look_up(long value, int keeps)
{
    long *block = malloc(24); /* { dg-refused {global 'kept'} } */
    int status = status_for[block == NULL];
    if (!block)
        exit(status);
    value += status;
    FINISH(block);
}

static __attribute__((noipa)) long test_plainly(long value, int keeps)
{
    long *block = malloc(16); /* { dg-rewritten {only where it escapes} } */
    if (!block)
        exit(1);
    FINISH(block);
}

int main(void)
{
    test_plainly(1, 1);
    look_up(1, 1);
    return 2;
}
