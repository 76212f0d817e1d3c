/* partial=never leaves each allocation where the program put it. */
/* { dg-additional-options "-fplugin-arg-unheap-partial=never" } */
#include "support/probe.h"
#include "support/failing.h"

int main(void)
{
    steps_done = 0;
    heap_fail_after(0);
    EXPECT(recovers(jumps), 1);
    heap_fail_after(-1);
    EXPECT(exits(1) == 0, 1);
}

/* { dg-final { scan-dump-not optimized {\mabort \(} exits } } */
/* { dg-final { scan-dump optimized {<bb 2>[^<]*\n.*= (__builtin_)?malloc \(} exits } } */
