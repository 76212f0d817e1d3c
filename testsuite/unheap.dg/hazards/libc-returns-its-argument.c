/* strchr, memcpy, stpcpy and realpath return pointers into their argument.
   realpath allocates only when it is given no buffer. */
#include "hazard.h"

#include <limits.h>

static NOINLINE void make(char **out, size_t n)
{
    char *a = strdup("key=value"), *b = malloc(16), *c = malloc(16), *d = malloc(PATH_MAX);
    if (NEVER) {
        free(a), free(b), free(c), free(d);
        return;
    }
    out[0] = strchr(a, opaque('='));
    out[1] = memcpy(b, "copied", n);
    out[2] = stpcpy(c, "end");
    out[3] = realpath("/.", d);
    char *fresh = realpath("/.", NULL);
    CHECK(fresh && strcmp(fresh, "/") == 0);
    free(fresh);
}

int main(void)
{
    char *p[4];
    make(p, opaque(7));
    scribble();
    CHECK(!strcmp(p[0], "=value") && !strcmp(p[1], "copied"));
    CHECK(!strcmp(p[2] - 3, "end") && !strcmp(p[3], "/"));
    free(p[0] - 3), free(p[1]), free(p[2] - 3), free(p[3]);
}
