/* The pointer matches no named parameter: it is fetched with va_arg, one
   call further down, and stored. */
#include "hazard.h"

#include <stdarg.h>

static char *kept;

static NOINLINE void keep_last(int n, va_list ap)
{
    while (n--)
        kept = va_arg(ap, char *);
}

static NOINLINE void record(int n, ...)
{
    va_list ap;
    va_start(ap, n);
    keep_last(n, ap);
    va_end(ap);
}

static NOINLINE void run(void)
{
    char *p = malloc(32);
    fill(p, 32, 3);
    if (NEVER)
        free(p);
    else
        record(7, "a", "b", "c", "d", "e", "f", p);
}

int main(void)
{
    run();
    scribble();
    CHECK(holds(kept, 32, 3));
    free(kept);
}
