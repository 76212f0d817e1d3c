/* A function returns a pointer with no return statement. */
/* { dg-do run } */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

char *kept;

NOINLINE char **place(void) { return &kept; }
static NOINLINE char **forward(void) { __builtin_return(__builtin_apply((void (*)())place, __builtin_apply_args(), 0)); }

__attribute__((noipa)) size_t keep(const char *name)
{
    char *text = strdup("hello"); /* { dg-refused {GlobalEscape} } */
    char *copy = strdup(name);    /* { dg-rewritten {stack} } */
    *forward() = text;
    size_t length = strlen(copy);
    free(copy);
    return length;
}

int main(void)
{
    assert(keep("name") == 4 && !strcmp(kept, "hello"));
    free(kept);
}
