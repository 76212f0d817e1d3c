/* An allocation waits across a later one only if its failure ends the process. Otherwise the later block would leak. */
#include "support/probe.h"

#include <setjmp.h>

static jmp_buf recovery;

#define WORK(name, on_failure)                        \
    CASE int name(int keep)                           \
    {                                                 \
        char **holder = malloc(sizeof *holder);       \
        if (!holder)                                  \
            on_failure;                               \
        char *large = calloc(1, 5000);                \
        *holder = large;                              \
        if (__builtin_expect(keep, 0)) {              \
            published = holder;                       \
            return 1;                                 \
        }                                             \
        free(holder);                                 \
        published = large;                            \
        return 1;                                     \
    }

WORK(ends, abort()) /* { dg-rewritten {only where it escapes} } */
WORK(jumps, longjmp(recovery, 1))

int main(void)
{
    EXPECT(ends(0), 1);
    EXPECT(ends(1) && (free(*(char **)published), 1), 2);
    EXPECT(jumps(0), 2);
    heap_fail_after(1);
    if (!setjmp(recovery))
        jumps(1);
    CHECK(heap_live() == (published != NULL));
    free(published);
}
