/* write keeps no pointer, but the bytes that it reads may be one. */
/* { dg-do run } */
#include <stdlib.h>
#include <unistd.h>

static __attribute__((noipa)) void send_block(int to)
{
    int *block = malloc(sizeof *block);
    *block = 7;
    if (write(to, &block, sizeof block) != sizeof block)
        abort();
}

int main(void)
{
    int ends[2];
    int *block;
    if (pipe(ends))
        abort();
    send_block(ends[1]);
    if (read(ends[0], &block, sizeof block) != sizeof block || *block != 7)
        abort();
    free(block);
    return 0;
}

/* { dg-final { heap-allocations 1 } } */
