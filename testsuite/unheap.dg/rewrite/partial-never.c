/* partial=never leaves each allocation where the program put it. */
/* { dg-additional-options "-fplugin-arg-unheap-partial=never" } */
#include "support/probe.h"
#include "support/failing.h"

int main(void)
{
    heap_fail_after(0);
    EXPECT(recovers(jumps), 1);
    heap_fail_after(-1);
    EXPECT(exits(0) == 0, 1);
    EXPECT(jumps(0) == 0, 1);
}
