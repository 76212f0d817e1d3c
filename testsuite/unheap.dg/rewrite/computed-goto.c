/* An interpreter's own blocks go on the stack. It cannot be cloned, so it frees none of its caller's. */
#include "support/probe.h"

CASE long run(const unsigned char *code, size_t depth)
{
    static void *const labels[] = {&&push, &&add, &&stop};
    long *stack = malloc(depth * sizeof *stack), *top = stack;
    goto *labels[*code++];
push:
    *top++ = *code++;
    goto *labels[*code++];
add:
    top--, top[-1] += *top;
    goto *labels[*code++];
stop:;
    long result = top[-1];
    free(stack);
    return result;
}

static NOINLINE void finish(char *block, int keeps)
{
    static void *const labels[] = {&&drop, &&wipe};
    goto *labels[keeps];
wipe:
    fill(block, 8, 2);
drop:
    free(block);
}

CASE void freed_there(size_t size, int way)
{
    finish(malloc(size), way);
}

CASE void kept(int way)
{
    static void *const labels[] = {&&drop, &&keep};
    char *block = malloc(24);
    fill(block, 24, 1);
    goto *labels[way];
keep:
    published = block;
    return;
drop:
    free(block);
}

int main(void)
{
    EXPECT(run((const unsigned char[]){0, 40, 0, 2, 1, 2}, 4) == 42, 0);
    EXPECT((freed_there(24, 1), 1), 1);
    EXPECT((kept(1), scribble(), holds(published, 24, 1)), 1);
}
