/* Where the body is visible, a false claim is an error, and a true one is not. */
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

const char *cache;

UNHEAP_BORROWS(1) void keeps(const char *text) /* { dg-error {'keeps'} } */
{
    cache = text;
}

UNHEAP_BORROWS(2) void frees(int flag, char *text) /* { dg-error {'frees'} } */
{
    if (flag)
        free(text);
}

UNHEAP_BORROWS(1) void keeps_in_other_parameter(char *text, char **out) /* { dg-error {'keeps_in_other_parameter'} } */
{
    *out = text + 1;
}

UNHEAP_BORROWS(1) size_t honest(const char *text, const char *kept)
{
    cache = kept;
    return strlen(text);
}

/* What cannot be seen is taken on trust. */
size_t elsewhere(const char *text);

UNHEAP_BORROWS(1) size_t forwards(const char *text)
{
    return elsewhere(text);
}
