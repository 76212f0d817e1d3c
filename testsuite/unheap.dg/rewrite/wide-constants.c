/* GCC makes one constant of sixteen bytes of text. */
#include "support/probe.h"

CASE size_t measure(void)
{
    char name[16] = "0123456789abcde";
    char *copy = malloc(sizeof name); /* { dg-rewritten {moved to the stack} } */
    if (!copy)
        abort();
    memcpy(copy, name, sizeof name);
    size_t length = strspn(copy, "0123");
    free(copy);
    return length;
}

static NOINLINE void advance(unsigned __int128 *state)
{
    *state += (unsigned __int128)2 << 70;
}

CASE int high_half(int shift)
{
    unsigned __int128 *state = malloc(sizeof *state); /* { dg-rewritten {moved to the stack} } */
    *state = (unsigned __int128)3 << 70;
    advance(state);
    int half = *state >> shift;
    free(state);
    return half;
}

int main(void)
{
    EXPECT(measure() == 4, 0);
    EXPECT(high_half(70) == 5, 0);
}
