/* One free() releases either a local object or the caller's block. The
   caller's block must really be released, or the heap grows without bound. */
#include "hazard.h"

static NOINLINE void consume(char *given, int seed)
{
    char *p = given;
    if (!p) {
        p = malloc(64);
        fill(p, 64, seed);
    }
    CHECK(holds(p, 64, seed));
    free(p);
}

static NOIPA char *produce(int seed)
{
    char *p = malloc(64);
    fill(p, 64, seed);
    return p;
}

int main(void)
{
    size_t before = heap_in_use();
    for (int i = 0; i < 40000; i++)
        consume(opaque(i & 1) ? produce(i) : NULL, i);
    CHECK(heap_in_use() < before + 256 * 1024);
}
