/* A function returns a pointer with no return statement, and another passes on a number that it never names. */
/* { dg-do run } */
/* With these passes, GCC itself takes the number to be unused. */
/* { dg-additional-options {-fno-ipa-modref -fno-ipa-sra} } */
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

__attribute__((noipa)) void keep_number(unsigned long number) { kept = (char *)number; }

NOINLINE void forward_number(unsigned long number)
{
    __builtin_apply((void (*)())keep_number, __builtin_apply_args(), 16);
}

NOINLINE void pass_as_number(char **text)
{
    unsigned long number;
    memcpy(&number, text, sizeof number);
    forward_number(number);
}

__attribute__((noipa)) void keep_as_number(void)
{
    char *text = strdup("number"); /* { dg-refused {GlobalEscape} } */
    pass_as_number(&text);
}

int main(void)
{
    keep_as_number();
    assert(!strcmp(kept, "number"));
    free(kept);
    assert(keep("name") == 4 && !strcmp(kept, "hello"));
    free(kept);
}
