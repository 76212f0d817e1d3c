/* A private clone is still the same function: one set of static variables, one address, the same labels. */
#include "../rewrite/support/probe.h"

typedef int *maker(void *self);

static NOINLINE int *next_ticket(void *self)
{
    static int issued;
    CHECK(self == (void *)next_ticket);
    int *ticket = malloc(sizeof *ticket);
    *ticket = ++issued;
    return ticket;
}

static NOINLINE char *interpret(const char *code)
{
    static const void *const steps[] = {&&stop, &&add};
    char *result = calloc(opaque(4), 1); /* { dg-refused {cannot be cloned} } */
add:
    ++*result;
    goto *steps[*code++ - '0'];
stop:
    return result;
}

int main(void)
{
    maker *volatile unknown = next_ticket;
    for (int i = 0; i < 3; i++) {
        int *local = next_ticket(unknown), *other = unknown(unknown); /* { dg-rewritten {stack} } */
        char *steps = interpret("110");
        CHECK(*local == 2 * i + 1 && *other == 2 * i + 2 && *steps == 3);
        free(local);
        free(other);
        free(steps);
    }
}
