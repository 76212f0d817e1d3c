/* A move of calloc's block would call the other allocator, and the C library's free would then abort. */
/* { dg-do run } */
#include <stddef.h>
void *malloc(size_t) __asm__("arena_take");
#include <stdlib.h>

static _Alignas(16) char arena[4096];
static size_t used;
int *kept;

__attribute__((used)) void *arena_take(size_t size)
{
    used += (size + 15) & -16;
    return arena + used;
}

static __attribute__((noipa)) int work(int value, int keeps)
{
    int *block = calloc(4, sizeof *block); /* { dg-refused {stands down} } */
    if (!block)
        abort();
    block[value & 3] = value;
    if (keeps) {
        kept = block;
        return 0;
    }
    value = block[1];
    free(block);
    return value;
}

int main(void)
{
    work(1, 1);
    free(kept);
    return used != 0;
}
