/* GCC makes a call of memcpy of the last loop, and with the free gone would leave the frame before it. */
#include "../rewrite/support/probe.h"

CASE void reverse(char *text, size_t length)
{
    char *reversed = malloc(600); /* { dg-rewritten {is NoEscape: moved to the stack} } */
    if (!reversed)
        abort();
    for (size_t i = 0; i < length; i++)
        reversed[length - 1 - i] = text[i];
    for (size_t i = 0; i < length; i++)
        text[i] = reversed[i];
    free(reversed);
}

static char text[600];

int main(void)
{
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = i % 101;
    /* The first call of memcpy goes through the loader, which uses much stack. */
    reverse(text, sizeof text);
    for (size_t i = 0; i < sizeof text; i++)
        CHECK(text[sizeof text - 1 - i] == (char)(i % 101));
}
