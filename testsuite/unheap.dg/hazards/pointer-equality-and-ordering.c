/* Live objects compare unequal even when their site and contents are the same
   or they are never accessed; pointers into one object order by offset. */
#include "hazard.h"

static NOINLINE void run(int n, int same)
{
    char *first = NULL;
    for (int i = 0; i < n; i++) {
        char *token = malloc(1);
        CHECK(token != first);
        if (i == 0)
            first = token;
        else
            free(token);
    }
    int *a = calloc(4, sizeof *a), *b = calloc(4, sizeof *b);
    int *q = same ? a : b;
    CHECK((q == a) == same && (q == b) == !same);
    CHECK(((uintptr_t)a < (uintptr_t)b) != ((uintptr_t)b < (uintptr_t)a));
    CHECK(q + n > q + 1 && q + n - q == n);
    free(a);
    free(b);
    free(first);
}

int main(void)
{
    run(opaque(3), opaque(0));
    run(opaque(3), opaque(1));
}
