/* Each offset looks positive until it wraps, as the machine makes it. It then finds the pointer that escapes. */
/* { dg-do run } */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static char *kept;

#define TAKE(name, offset)                                    \
    static __attribute__((noipa)) void name(uint64_t word)    \
    {                                                         \
        char **cells = calloc(4, sizeof *cells);              \
        if (!cells)                                           \
            abort();                                          \
        cells[0] = strdup("hello");                           \
        kept = *(char **)((char *)(cells + 3) + (offset));    \
        if (!kept)                                            \
            free(cells[0]);                                   \
        free(cells);                                          \
    }

TAKE(by_product, (ptrdiff_t)((word >> 2) * 8)) /* { dg-refused {global 'kept'} } */
TAKE(by_shift, (ptrdiff_t)((word >> 1) << 3)) /* { dg-refused {global 'kept'} } */
TAKE(by_sum, (ptrdiff_t)((word >> 1) + INT64_MAX)) /* { dg-refused {global 'kept'} } */
TAKE(by_conversion, (int8_t)((word & 31) * 8)) /* { dg-refused {global 'kept'} } */
TAKE(stops_short, -16) /* { dg-rewritten {is NoEscape} } */

static __attribute__((noipa)) void receive(void)
{
    volatile char dead[8192];
    for (size_t i = 0; i < sizeof dead; i++)
        dead[i] = 'x';
    if (strcmp(kept, "hello"))
        abort();
    free(kept);
}

int main(void)
{
    by_product((uint64_t)-3 << 2 | 1), receive();
    by_shift((uint64_t)-3 << 1), receive();
    by_sum(((uint64_t)INT64_MAX - 22) << 1), receive();
    by_conversion(29), receive();
    stops_short(0);
    return kept != NULL;
}
