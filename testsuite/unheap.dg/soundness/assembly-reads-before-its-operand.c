/* With a memory clobber, assembly may use any bytes of its operand's object. */
/* { dg-do run } */
#include "support/outlives.h"

struct pair { char *first, *second; };

static NOINLINE void keep_first(struct pair *pair)
{
    long bits;
    __asm__("movq -8+%2, %1; movq %1, %0" : "=m"(kept), "=&r"(bits) : "m"(pair->second) : "memory");
}

CASE void give(void)
{
    struct pair *pair = calloc(1, sizeof *pair); /* { dg-rewritten {stack} } */
    pair->first = hello();
    keep_first(pair);
    free(pair);
}

int main(void)
{
    give();
    check_hello(kept);
}
