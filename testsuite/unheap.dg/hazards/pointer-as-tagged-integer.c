/* The object escapes as an integer with a tag in its low four bits, which
   the alignment of malloc leaves clear. */
#include "hazard.h"

static NOINLINE uintptr_t box(int tag)
{
    char *p = malloc(32);
    fill(p, 32, tag);
    if (NEVER) {
        free(p);
        return 0;
    }
    return (uintptr_t)p | tag;
}

int main(void)
{
    uintptr_t v = box(opaque(13));
    scribble();
    char *p = (char *)(v & ~(uintptr_t)15);
    CHECK((v & 15) == 13 && holds(p, 32, 13));
    free(p);
}
