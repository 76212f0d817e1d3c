/* aligned_alloc and posix_memalign keep their alignment, constant or not, at
   any stack depth; a bad alignment fails and leaves the pointer alone. */
#include "hazard.h"

#include <errno.h>

static NOINLINE void run(size_t align)
{
    char *a = aligned_alloc(64, 64), *b = aligned_alloc(align, align);
    void *c, *d = NULL;
    CHECK(posix_memalign(&c, 256, 24) == 0);
    CHECK(posix_memalign(&d, opaque(24), 24) == EINVAL && d == NULL);
    fill(a, 64, 1), fill(b, 32, 2), fill(c, 24, 3);
    CHECK(opaque((uintptr_t)a) % 64 == 0 && opaque((uintptr_t)b) % align == 0);
    CHECK(opaque((uintptr_t)c) % 256 == 0);
    CHECK(holds(a, 64, 1) && holds(b, 32, 2) && holds(c, 24, 3));
    free(a), free(b), free(c);
}

int main(void)
{
    for (int i = 0; i < 16; i++) {
        volatile char shift[opaque(16 * i + 1)];
        shift[0] = 0;
        run(opaque(32 << i % 4));
        (void)shift[0];
    }
}
