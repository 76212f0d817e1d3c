/* Every normal path frees the object, but a callee leaves by longjmp, which
   ends the frame while the object lives on. */
#include "hazard.h"

#include <setjmp.h>

static jmp_buf handler;
static char *volatile current;

static NOINLINE void may_throw(void)
{
    if (opaque(1))
        longjmp(handler, 1);
}

static NOINLINE void work(void)
{
    char *p = malloc(32);
    fill(p, 32, 4);
    current = p;
    may_throw();
    current = NULL;
    free(p);
}

int main(void)
{
    if (!setjmp(handler)) {
        work();
        abort();
    }
    scribble();
    CHECK(holds(current, 32, 4));
    free(current);
}
