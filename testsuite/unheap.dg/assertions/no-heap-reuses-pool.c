/* A loop that reuses a pool's bytes finds them, however many blocks live on and wherever they lie. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#include <unheap.h>

#define APART __attribute__((noinline))
#define NEW(name, size) char *name = malloc(size); if (!name) abort(); fill(name, size)

static volatile long sink;

APART static void fill(char *block, size_t size) { sink += *(char *)memset(block, (char)size, size); }

APART static void release(char *block, size_t size)
{
    if (block[0] != (char)size || block[size - 1] != (char)size)
        abort();
    free(block);
}

APART static char **make_pair(void)
{
    char **pair = malloc(2 * sizeof *pair);
    NEW(left, 24);
    NEW(right, 40);
    pair[0] = left, pair[1] = right;
    return pair;
}

APART static void release_pair(char **pair)
{
    release(pair[0], 24);
    release(pair[1], 40);
    free(pair);
}

UNHEAP_NO_HEAP void beside_many(int turns)
{
    char **first = make_pair(), **second = make_pair(), **third = make_pair();
    for (int i = 0; i < turns; i++) {
        NEW(scratch, 32);
        release(scratch, 32);
    }
    char **later = make_pair();
    release_pair(first), release_pair(second), release_pair(third), release_pair(later);
    sink++;
}

UNHEAP_NO_HEAP void of_varying_sizes(int turns, const unsigned char *sizes)
{
    NEW(outer, 32);
    for (int i = 0; i < turns; i++, sizes += 2) {
        size_t one_size = sizes[0] + 1, other_size = sizes[1] + 1;
        NEW(one, one_size);
        NEW(other, other_size);
        release(one, one_size);
        release(other, other_size);
    }
    release(outer, 32);
    sink++;
}

int main(int argc, char **argv)
{
    static unsigned char sizes[20000];
    unsigned state = 1;
    for (int i = 0; i < 20000; i++)
        sizes[i] = (state = state * 1103515245 + 12345) >> 16;
    beside_many(argc * 100);
    of_varying_sizes(argc * 10000, sizes);
}

/* { dg-final { heap-allocations 0 } } */
/* Their frees earn enough credit here, but the proof must not rest on that. */
/* { dg-final { scan-dump optimized {= 16777216;} beside_many } } */
