/* Creation is paired with a release, but a release frees only when the count
   reaches zero, and another owner may have taken a reference. */
#include "hazard.h"

struct counted {
    int refs;
    char bytes[28];
};
static struct counted *other_owner;

static struct counted *retain(struct counted *c)
{
    c->refs++;
    return c;
}
static void release(struct counted *c)
{
    if (--c->refs == 0)
        free(c);
}

static NOINLINE void run(int share)
{
    struct counted *c = malloc(sizeof *c);
    c->refs = 1;
    fill(c->bytes, 28, share);
    struct counted *second = retain(c);
    if (share)
        other_owner = retain(second);
    release(c);
    CHECK(holds(second->bytes, 28, share));
    release(second);
}

int main(void)
{
    run(opaque(0));
    run(opaque(1));
    scribble();
    CHECK(other_owner->refs == 1 && holds(other_owner->bytes, 28, 1));
    release(other_owner);
}
