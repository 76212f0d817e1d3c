/* A store to the low bits of a pointer in a union leaves it pointing at another field. */
/* { dg-do run } */
#include "support/outlives.h"

struct node { char *text; long spare; };
union reference { char *address; unsigned char low; struct { uintptr_t tag : 4, rest : 60; } bits; };

static NOINLINE void clear_bits(union reference *reference) { reference->bits.tag = 0; }
static NOINLINE void mask_byte(union reference *reference) { reference->low &= 0xf0; }

#define KEEPER(name, untag) \
    CASE void name(void) \
    { \
        struct node *node = malloc(sizeof *node); \
        node->text = hello(); \
        union reference reference = {(char *)node + 8}; \
        untag(&reference); \
        kept = ((struct node *)reference.address)->text; \
        free(node); \
    }

KEEPER(by_bits, clear_bits) /* { dg-rewritten {moved to the stack} } */
KEEPER(by_byte, mask_byte)

int main(void)
{
    by_bits();
    check_hello(kept);
    by_byte();
    check_hello(kept);
}
