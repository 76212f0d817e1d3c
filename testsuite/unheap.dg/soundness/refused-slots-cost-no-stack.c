/* Past the budget, a checked frame's slots come from the heap, and must not cost a word each. Plain GCC takes 128
   bytes a level, and 64 more are exempt. */
/* { dg-do run } */
#include <stdlib.h>
#include <stdio.h>
#include <string.h>

static char *top, *low;
#define ALL(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11)
#define NEW(i)                                                                                               \
    char *s##i = malloc(40);                                                                                 \
    if (!s##i)                                                                                               \
        abort();                                                                                             \
    memset(s##i, i, 40);                                                                                     \
    s##i[n % 40] = 1;
#define END(i)                                                                                               \
    r += s##i[r & 31];                                                                                       \
    free(s##i);

__attribute__((noinline)) static int walk(int n)
{
    ALL(NEW) /* { dg-rewritten {moved to the stack} } */
    int r = 0;
    if (n)
        r = walk(n - 1);
    else
        __asm__("mov %%rsp,%0" : "=r"(low));
    ALL(END)
    return r;
}

int main(void)
{
    top = __builtin_frame_address(0);
    walk(20000);
    long each = (top - low) / 20000;
    printf("%ld per level\n", each);
    return each > 128 + 64 + 2;
}
