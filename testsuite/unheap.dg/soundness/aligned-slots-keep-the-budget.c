/* For a variable that is aligned to a page, GCC would take three pages. */
/* { dg-do run } */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static uintptr_t deepest;
static const char *volatile text = "1";

static __attribute__((noinline)) int bottom(void)
{
    deepest = (uintptr_t)__builtin_frame_address(0);
    return 0;
}

#define LEVEL(name, next)                           \
    static __attribute__((noinline)) int name(void) \
    {                                               \
        char *page = aligned_alloc(4096, 64);       \
        if (!page)                                  \
            abort();                                \
        strcpy(page, text);                         \
        int sum = next();                           \
        sum += strlen(page);                        \
        free(page);                                 \
        return sum;                                 \
    }

LEVEL(third, bottom) /* { dg-rewritten {moved to the stack} } */
LEVEL(second, third)
LEVEL(first, second)

int main(void)
{
    return first() != 3 || (uintptr_t)__builtin_frame_address(0) - deepest > 16384;
}
