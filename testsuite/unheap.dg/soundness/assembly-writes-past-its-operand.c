/* With a memory clobber, assembly may write more than its output's type says. */
/* { dg-do run } */
#include "support/outlives.h"

struct reference { long count; char **slot; };

NOINLINE void copy16(void *to, const void *from)
{
    __asm__ volatile("movups %1, %%xmm0; movups %%xmm0, %0" : "=m"(*(char *)to) : "m"(*(const char *)from) : "xmm0", "memory");
}

CASE void give(const struct reference *reference)
{
    struct reference *copy = malloc(sizeof *copy); /* { dg-rewritten {stack} } */
    copy16(copy, reference);
    *copy->slot = hello();
    free(copy);
}

int main(void)
{
    give(&(struct reference){1, &kept});
    check_hello(kept);
}
