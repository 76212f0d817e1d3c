/* The handler of a failed allocation reads a local through a global, so it would notice a later failure. */
#include "../rewrite/support/probe.h"

#include <setjmp.h>

struct progress { int committed; };
static struct progress *current;
static jmp_buf recovery;
static int seen = -1;

static NOINLINE _Noreturn void out_of_memory(void)
{
    seen = current->committed;
    longjmp(recovery, 1);
}

CASE void transact(int keep)
{
    struct progress progress = {0};
    current = &progress;
    int *record = malloc(sizeof *record); /* { dg-rewritten {only where it escapes} } */
    if (!record)
        out_of_memory();
    *record = progress.committed = 1;
    if (__builtin_expect(keep, 0))
        published = record;
    else
        free(record);
    current = NULL;
}

int main(void)
{
    heap_fail_after(0);
    if (!setjmp(recovery))
        transact(1);
    CHECK(seen == 0);
}
