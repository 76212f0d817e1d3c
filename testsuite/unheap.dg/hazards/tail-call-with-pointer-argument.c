/* A call in tail position may reuse the caller's frame only if the object is
   not in it. A self tail call must keep the old and new objects apart. */
#include "hazard.h"

static NOINLINE int finish(char *p)
{
    scribble();
    int ok = holds(p, 64, 3);
    free(p);
    return ok;
}

static NOINLINE int begin(char *p)
{
    p = malloc(64);
    fill(p, 64, 3);
    return finish(p);
}

static NOINLINE int chain(char *prev, int n)
{
    char *cur = malloc(24);
    fill(cur, 24, n);
    if (prev)
        CHECK(holds(prev, 24, n + 1));
    free(prev);
    if (n == 0) {
        free(cur);
        return 1;
    }
    return chain(cur, n - 1);
}

int main(void)
{
    CHECK(begin(NULL));
    CHECK(chain(NULL, opaque(50)));
}
