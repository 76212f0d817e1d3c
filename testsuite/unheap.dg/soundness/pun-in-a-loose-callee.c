/* GCC would move the load of a pointer as a number into the caller, which has C's rules of types. */
/* { dg-do run } */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

long kept;

static __attribute__((noinline, optimize("no-strict-aliasing"))) void keep(long *slot) { kept = *slot; }
__attribute__((noinline)) void pass(void *slot) { keep(slot); }
__attribute__((noinline)) void load(char **slot) { *slot = strdup("hello"); }

static __attribute__((noinline)) void lose(void)
{
    char *text;
    load(&text); /* { dg-refused {'kept'} } */
    pass(&text);
}

static __attribute__((noinline)) size_t measure(void)
{
    char *text;
    load(&text); /* { dg-rewritten {stack} } */
    size_t length = strlen(text);
    free(text);
    return length;
}

int main(void)
{
    lose();
    assert(measure() == 5 && !strcmp((char *)kept, "hello"));
    free((char *)kept);
}
