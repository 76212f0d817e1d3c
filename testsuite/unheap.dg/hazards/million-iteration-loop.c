/* A million short-lived buffers of run-time size: the space of each must be
   given back at free(), on the early path too, not when the function returns. */
#include "hazard.h"

int main(void)
{
    for (int i = 0, n = opaque(1000000); i < n; i++) {
        size_t size = 16 + i % 17;
        char *p = malloc(size);
        fill(p, size, i);
        if (i & 1) {
            free(p);
            continue;
        }
        CHECK(holds(p, size, i));
        free(p);
    }
}
