/* partial=always delays the allocation whatever its failure did, and then aborts on failure. */
/* { dg-additional-options "-fplugin-arg-unheap-partial=always" } */
#include "support/probe.h"
#include "support/failing.h"

int main(void)
{
    EXPECT(returns_error(0) == 0, 0);
    EXPECT(returns_error(1) == 0 && *(int *)published == 1, 1);
    EXPECT(jumps_but_has_effect(0) == 0, 1);
    int status = status_without_memory(returns_error);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}
