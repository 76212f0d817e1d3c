/* Under -fPIC another object may replace a visible function, so its body proves nothing. */
/* { dg-additional-options "-fPIC" } */
#include <stdlib.h>

__attribute__((noinline)) void visible(char *text, int at) { text[at] = 1; }
__attribute__((noinline, visibility("hidden"))) void hidden(char *text, int at) { text[at] = 1; }

int calls_visible(int at)
{
    char *text = calloc(64, 1); /* { dg-missed "is GlobalEscape: stays on the heap" } */
    visible(text, at);
    int first = text[0];
    free(text);
    return first;
}

int calls_hidden(int at)
{
    char *text = calloc(64, 1); /* { dg-optimized "is ArgEscape: moved to the stack" } */
    hidden(text, at);
    int first = text[0];
    free(text);
    return first;
}
