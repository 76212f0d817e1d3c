/* A callee that grows its caller's block and frees it shares the caller's pool, which needs room for that. */
#include "support/probe.h"

NOINLINE static int finish(char *text, size_t size)
{
    text = realloc(text, size); /* { dg-rewritten {stack buffer} } */
    fill(text, size, 1);
    int is_right = holds(text, size, 1);
    free(text);
    return is_right;
}

NOINLINE static int relay(char *text, size_t size)
{
    return finish(text, size) * 2;
}

CASE int grows(size_t size)
{
    return relay(calloc(4, 1), size) == 2; /* { dg-rewritten {stack buffer of 20...} } */
}

NOINLINE static int only_frees(char *text)
{
    int first = *text;
    free(text);
    return first;
}

CASE int stays_small(void)
{
    return only_frees(calloc(4, 1)) == 0; /* { dg-rewritten {stack buffer of 16 bytes} } */
}

NOINLINE static char *large(void)
{
    return calloc(2000, 1);
}

#define SLOT(name) char *name = calloc(2000, 1); fill(name, size, 1); size -= !holds(name, size, 1); free(name)

/* The room for the callee is what gives way in a crowded frame, not that of the frame's own blocks. */
CASE int crowded(size_t size)
{
    char *first = large(), *second = large();
    fill(first, size, 1);
    SLOT(a);
    SLOT(b);
    SLOT(c);
    int is_right = holds(first, size, 1);
    free(first);
    return is_right && (size ? only_frees(second) == 0 : relay(second, 9));
}

int main(void)
{
    EXPECT(grows(1000), 0);
    EXPECT(grows(100000), 1);
    EXPECT(stays_small(), 0);
    EXPECT(crowded(9), 0);
}
