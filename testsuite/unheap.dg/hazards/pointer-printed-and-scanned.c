/* Printing with %p captures a pointer: scanning the text gives it back. */
#include "hazard.h"

static char text[40];

static NOINLINE void make(void)
{
    char *p = malloc(32);
    fill(p, 32, 6);
    if (NEVER) {
        free(p);
        return;
    }
    snprintf(text, sizeof text, "%p", (void *)p);
}

int main(void)
{
    void *p;
    make();
    scribble();
    CHECK(sscanf(text, "%p", &p) == 1 && holds(p, 32, 6));
    free(p);
}
