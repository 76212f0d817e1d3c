/* A pointer's bytes are given away by printing them, whichever casts and masks come between. */
/* { dg-do run } */
#include "support/outlives.h"
#include <stdio.h>

static char digits[40];

#define PRINTER(name, byte)                                    \
    static NOINLINE void name(const char *bytes, size_t count) \
    {                                                          \
        for (size_t i = 0; i < count; i++)                     \
            sprintf(digits + 2 * i, "%02x", byte);             \
    }

PRINTER(print_cast, (unsigned char)bytes[i])
PRINTER(print_masked, bytes[i] & 0xff)

CASE void show_address(int which)
{
    char *text = hello();
    print_cast((char *)&text, sizeof text - which);
}

CASE void show_masked_address(int which)
{
    char *text = hello();
    print_masked((char *)&text, sizeof text - which);
}

CASE void show_text(void)
{
    char *text = malloc(16); /* { dg-rewritten {stack} } */
    print_cast(strcpy(text, "hello"), 5);
    free(text);
}

static void check_digits(void)
{
    char *text;
    for (size_t i = 0; i < sizeof text; i++)
        sscanf(digits + 2 * i, "%2hhx", (unsigned char *)&text + i);
    check_hello(text);
}

int main(void)
{
    show_text();
    show_address(0);
    check_digits();
    show_masked_address(0);
    check_digits();
}
