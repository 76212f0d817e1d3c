/* A site gets one remark in each function that it ends up in, however often GCC copies its code there. */
/* { dg-additional-options "-O3 -funroll-loops" } */
#include <stdio.h>
#include <stdlib.h>

static inline __attribute__((always_inline)) void greet(int number)
{
    char *line = malloc(32); /* { dg-optimized {moved to the stack} } */
    if (!line)
        abort();
    snprintf(line, 32, "%d", number);
    puts(line);
    free(line);
}

void unrolled(void)
{
    for (int i = 0; i < 3; i++)
        greet(i);
}

void once(int number)
{
    greet(number);
}

/* { dg-final { scan-messages-times {moved to the stack} 2 } } */
/* { dg-final { scan-messages-times {In function 'unrolled'} 1 } } */
/* { dg-final { scan-messages-times {In function 'once'} 1 } } */
