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
    forward(strdup("text")); /* { dg-refused {a way that unheap does not follow} } */
}

NOINLINE size_t measure(char *text)
{
    return strlen(text);
}

__attribute__((noipa)) size_t make_and_measure(const char *given)
{
    char *text = strdup(given); /* { dg-rewritten {stack buffer} } */
    size_t length = measure(text);
    free(text);
    return length;
}

int main(void)
{
    if (make_and_measure("text") != 4)
        abort();
    make();
    if (strcmp(kept, "text"))
        abort();
    free(kept);
    return 0;
}
