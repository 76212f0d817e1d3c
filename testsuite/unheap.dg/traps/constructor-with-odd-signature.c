/* Constructors that return structs, take many arguments or take variable ones keep their calling convention. */
#include "../rewrite/support/probe.h"

#include <stdarg.h>

struct small { char *bytes; double weight; };
struct large { long before[5]; char *bytes; };

static NOINLINE struct small small_new(double weight, size_t size)
{
    return (struct small){memset(malloc(size), 's', size), weight}; /* { dg-rewritten {caller's stack} } */
}

static NOINLINE struct large large_new(long a, long b, long c, long d, long e, struct small from, size_t size)
{
    struct large l = {{a, b, c, d, e}, realloc(from.bytes, size)}; /* { dg-rewritten {caller's stack} } */
    l.bytes[size - 1] = 'l';
    return l;
}

static NOINLINE char *format(const char *pattern, ...)
{
    va_list rest, again;
    va_start(rest, pattern);
    va_copy(again, rest);
    int size = vsnprintf(NULL, 0, pattern, rest) + 1;
    char *text = malloc(size); /* { dg-rewritten {caller's stack} } */
    vsnprintf(text, size, pattern, again);
    va_end(again);
    va_end(rest);
    return text;
}

CASE void use(long n)
{
    struct large l = large_new(n, n + 1, n + 2, n + 3, n + 4, small_new(0.5, n), 10 * n);
    char *text = format("%ld %ld %.1f %c%c %d %d %d", l.before[0], l.before[4], 2.5, l.bytes[0], l.bytes[10 * n - 1], 1, 2, 3);
    CHECK(!strcmp(text, "3 7 2.5 sl 1 2 3"));
    free(text);
    free(l.bytes);
}

int main(void)
{
    use(3);
}
