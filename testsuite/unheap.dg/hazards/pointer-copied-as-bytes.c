/* Objects escape without any store of pointer type: by memcpy, a byte loop,
   a union member and a whole-struct copy. */
#include "hazard.h"

struct holder {
    long pad[6];
    char *p;
};
static unsigned char by_memcpy[sizeof(char *)], by_loop[sizeof(char *)];
static uint32_t halves[2];
static struct holder by_struct;

static NOINLINE void make(size_t width)
{
    char *a = malloc(32), *b = malloc(32), *c = malloc(32), *d = malloc(32);
    fill(a, 32, 1), fill(b, 32, 2), fill(c, 32, 3), fill(d, 32, 4);
    if (NEVER) {
        free(a), free(b), free(c), free(d);
        return;
    }
    memcpy(by_memcpy, &a, width);
    for (size_t i = 0; i < width; i++)
        by_loop[i] = ((unsigned char *)&b)[i];
    union {
        char *p;
        uint32_t half[2];
    } u = {.p = c};
    halves[0] = u.half[0];
    halves[1] = u.half[1];
    struct holder h = {.p = d};
    by_struct = h;
}

int main(void)
{
    make(opaque(sizeof(char *)));
    scribble();
    char *p[4] = {[3] = by_struct.p};
    memcpy(&p[0], by_memcpy, sizeof *p);
    memcpy(&p[1], by_loop, sizeof *p);
    memcpy(&p[2], halves, sizeof *p);
    for (int i = 0; i < 4; i++) {
        CHECK(holds(p[i], 32, i + 1));
        free(p[i]);
    }
}
