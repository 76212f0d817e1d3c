/* A function that never returns can still call its caller again. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

void (*volatile next)(long);
static volatile size_t sink;

static NOINLINE __attribute__((noreturn)) void proceed(long left)
{
    if (left)
        next(left - 1);
    exit(0);
}

static NOINLINE void scribble(char *text, long left)
{
    memset(text, 'a', 1999);
    text[left % 2000] = 0;
    sink = strlen(text);
}

NOINLINE void step(long left)
{
    char *text = malloc(2000); /* { dg-rewritten {moved to the stack} } */
    if (!text)
        abort();
    scribble(text, left);
    free(text);
    if (left >= 0)
        proceed(left);
}

int main(void)
{
    next = step;
    step(20000);
    return 1;
}
