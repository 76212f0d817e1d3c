/* By default, a program that handled running out of memory still does. */
#include "support/probe.h"
#include "support/failing.h"

int main(void)
{
    EXPECT(exits(0) == 0, 0);
    EXPECT(jumps(0) == 0, 0);
    CHECK(WEXITSTATUS(status_without_memory(exits)) == 42);

    steps_done = 0;
    heap_fail_after(0);
    EXPECT(returns_error(1) == -1, 1);
    EXPECT(recovers(jumps), 1);
    EXPECT(recovers(jumps_but_has_effect), 1);
    CHECK(steps_done == 0);
}
