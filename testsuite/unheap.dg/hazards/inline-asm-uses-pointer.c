/* An empty asm copies the pointer to its output, creating a second name that
   escapes; another, on x86-64, updates a field through a memory clobber. */
#include "hazard.h"

static NOINLINE char *launder(void)
{
    char *p = malloc(32), *q;
    fill(p, 32, 6);
    if (NEVER) {
        free(p);
        return NULL;
    }
    __asm__ volatile("" : "=r"(q) : "0"(p) : "memory");
    return q;
}

int main(void)
{
    char *q = launder();
    scribble();
    CHECK(holds(q, 32, 6));
    free(q);
#ifdef __x86_64__
    long *p = calloc(2, sizeof *p);
    __asm__ volatile("addq $9, 8(%0)" : : "r"(p) : "memory", "cc");
    CHECK(p[1] == 9);
    free(p);
#endif
}
