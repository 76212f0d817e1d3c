/* An object carries its destructor as a function pointer. The field starts
   as a harmless function and is replaced by free itself or by one that keeps. */
#include "hazard.h"

struct object {
    void (*finish)(void *);
    char bytes[24];
};
static struct object *kept;

static void ignore(void *p)
{
    (void)p;
}
static void keep(void *p)
{
    kept = p;
}

static NOINLINE void run(int how)
{
    struct object *o = malloc(sizeof *o);
    o->finish = ignore;
    fill(o->bytes, 24, how);
    if (how)
        o->finish = how == 1 ? free : keep;
    o->finish(o);
    if (!how)
        free(o);
}

int main(void)
{
    scribble();
    for (int how = 0; how < 3; how++)
        run(opaque(how));
    scribble();
    CHECK(holds(kept->bytes, 24, 2));
    free(kept);
}
