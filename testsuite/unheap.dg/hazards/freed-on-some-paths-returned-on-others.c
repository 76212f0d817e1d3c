/* Rejected candidates are freed and the accepted one is returned. The caller
   owns the whole requested size, though only a part has been written. */
#include "hazard.h"

static NOINLINE char *find(int wanted)
{
    for (int i = 0; i < 10; i++) {
        char *p = malloc(200);
        fill(p, 8, i);
        if (p[0] == wanted)
            return p;
        free(p);
    }
    return NULL;
}

int main(void)
{
    CHECK(!find(opaque(-1)));
    char *a = find(opaque(4)), *b = find(opaque(5));
    scribble();
    fill(a + 8, 192, 1), fill(b + 8, 192, 2);
    CHECK(holds(a, 8, 4) && holds(b, 8, 5) && holds(a + 8, 192, 1) && holds(b + 8, 192, 2));
    free(a), free(b);
}
