/* Each test of one bit tells little, but together they copy the address. */
/* { dg-do run } */
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

char *kept;

#define BIT(n) if (address & 1ul << (n)) copy |= 1ul << (n);
#define BITS_4(n) BIT(n) BIT(n + 1) BIT(n + 2) BIT(n + 3)
#define BITS_16(n) BITS_4(n) BITS_4(n + 4) BITS_4(n + 8) BITS_4(n + 12)

__attribute__((noipa)) void keep(const char *text)
{
    uintptr_t address = (uintptr_t)strdup(text), copy = 0; /* { dg-refused {integer} } */
    BITS_16(0) BITS_16(16) BITS_16(32)
    kept = (char *)copy;
}

__attribute__((noipa)) size_t tag_and_untag(const char *text)
{
    char *copy = strdup(text); /* { dg-rewritten {stack} } */
    uintptr_t tagged = (uintptr_t)copy | 0xabcdul << 48 | 3;
    size_t length = strlen((char *)(tagged & 0xfffffffffff0));
    free(copy);
    return length;
}

int main(void)
{
    keep("hello");
    assert(tag_and_untag("other") == 5 && !strcmp(kept, "hello"));
    free(kept);
}
