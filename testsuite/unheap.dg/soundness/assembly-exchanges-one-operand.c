/* With a memory clobber, assembly may write an input operand and read an output operand. */
/* { dg-do run } */
#include "support/outlives.h"

static NOINLINE void point(char ***cursor)
{
    uintptr_t bits = (uintptr_t)&kept;
    __asm__ volatile("xchgq %0, %1" : "+r"(bits) : "m"(*(long *)cursor) : "memory");
}

static NOINLINE uintptr_t take(char **place)
{
    uintptr_t bits = 0;
    __asm__ volatile("xchgq %0, %1" : "+r"(bits), "=m"(*(long *)place) : : "memory");
    return bits;
}

CASE void writes_its_input(void)
{
    char ***cursor = calloc(1, sizeof *cursor); /* { dg-rewritten {stack} } */
    point(cursor);
    **cursor = hello();
    free(cursor);
}

CASE void reads_its_output(void)
{
    char *text = hello();
    kept = (char *)take(&text);
}

int main(void)
{
    writes_its_input();
    check_hello(kept);
    reads_its_output();
    check_hello(kept);
}
