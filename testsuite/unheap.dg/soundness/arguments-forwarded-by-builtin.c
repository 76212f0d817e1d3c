/* __builtin_apply_args passes on parameters that the body never names. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

static char *kept;

__attribute__((noipa)) void keep(char *text)
{
    kept = text;
}

NOINLINE void forward(char *text)
{
    __builtin_apply((void (*)())keep, __builtin_apply_args(), 0);
}

__attribute__((noipa)) void make(void)
{
    forward(strdup("text"));
}

int main(void)
{
    make();
    if (strcmp(kept, "text"))
        abort();
    free(kept);
    return 0;
}
