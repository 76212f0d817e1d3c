/* Several blocks grow and shrink in turn, so growing in place would run into the next. */
#include "../rewrite/support/probe.h"

struct bytes { unsigned char *data; size_t size; };

static NOINLINE void resize(struct bytes *b, size_t size, unsigned seed)
{
    b->data = realloc(b->data, size);
    CHECK((uintptr_t)opaque(size) > 0 && holds(b->data, size < b->size ? size : b->size, seed));
    fill(b->data, b->size = size, seed);
}

CASE void interleave(unsigned state, size_t largest)
{
    struct bytes all[4] = {{0}};
    for (int step = 0; step < 3000; step++) {
        state = state * 1103515245 + 12345;
        unsigned which = state >> 16 & 3;
        if ((state >> 28) == 0) {
            free(all[which].data);
            all[which] = (struct bytes){0};
        } else {
            resize(&all[which], 1 + (state >> 18) % largest, which); /* { dg-rewritten {uses a stack} } */
        }
        for (unsigned i = 0; i < 4; i++)
            CHECK(holds(all[i].data, all[i].size, i));
    }
    for (int i = 0; i < 4; i++)
        free(all[i].data);
}

int main(void)
{
    interleave(1, 40);
    interleave(2, 600);
    interleave(3, 3000);
}
