/* The block is freed, here or by a callee, and its dead pointer is merged. A move there would allocate and leak. */
#include "../rewrite/support/probe.h"

static NOINLINE void release(long *cell)
{
    free(cell);
}

#define WORK(function, dispose)                                                                              \
    CASE int function(int wanted, int bad)                                                                   \
    {                                                                                                        \
        long *cell = malloc(sizeof *cell);                                                                   \
        long *result = NULL;                                                                                 \
        if (!cell)                                                                                           \
            abort();                                                                                         \
        *cell = 7;                                                                                           \
        if (__builtin_expect(wanted, 0)) {                                                                   \
            result = cell;                                                                                   \
            if (bad)                                                                                         \
                dispose(cell);                                                                               \
        } else {                                                                                             \
            dispose(cell);                                                                                   \
        }                                                                                                    \
        scribble();                                                                                          \
        if (!opaque(bad))                                                                                    \
            published = result;                                                                              \
        return 1;                                                                                            \
    }

WORK(keep_unless_bad, release) /* { dg-refused {in the global 'published'} } */
WORK(frees_by_itself, free) /* { dg-refused {in the global 'published'} } */

CASE int frees_only_what_stays(int wanted)
{
    long *cell = malloc(sizeof *cell); /* { dg-rewritten {only where it escapes} } */
    if (!cell)
        abort();
    *cell = 7;
    if (__builtin_expect(wanted, 0))
        published = cell;
    else
        release(cell);
    return 1;
}

int main(void)
{
    EXPECT(frees_only_what_stays(1) && *(long *)published == 7, 1);
    EXPECT_BETWEEN(frees_by_itself(1, 1), 0, 1);
    EXPECT(frees_by_itself(1, 0) && *(long *)published == 7, 1);
    EXPECT_BETWEEN(keep_unless_bad(1, 1), 0, 1);
    EXPECT_BETWEEN(keep_unless_bad(0, 0), 0, 1);
    EXPECT(keep_unless_bad(1, 0) && *(long *)published == 7, 1);
}
