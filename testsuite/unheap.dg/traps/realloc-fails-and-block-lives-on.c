/* When growth fails, the old block is intact and still owns its bytes. */
#include "../rewrite/support/probe.h"

static NOINLINE int reserve(char **block, size_t size)
{
    char *larger = realloc(*block, size);
    if (larger)
        *block = larger;
    return larger != NULL;
}

CASE void survive(size_t size, size_t too_much)
{
    char *first = NULL, *second = NULL;
    CHECK(reserve(&first, size)); /* { dg-rewritten {stack buffer} } */
    fill(first, size, 1);
    heap_fail_after(0);
    CHECK(!reserve(&first, too_much)); /* { dg-rewritten {stack buffer} } */
    heap_fail_after(-1);
    CHECK(reserve(&second, size)); /* { dg-rewritten {stack buffer} } */
    fill(second, size, 2);
    CHECK(holds(first, size, 1) && holds(second, size, 2));
    free(first);
    free(second);
}

int main(void)
{
    survive(24, 1 << 20);
    survive(24, SIZE_MAX);
    survive(24, SIZE_MAX - 15);
    survive(24, SIZE_MAX - 40);
    survive(24, (size_t)1 << 32 | 8);
}
