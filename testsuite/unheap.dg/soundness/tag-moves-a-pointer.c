/* A store to the low bits of a pointer in a union leaves it pointing at another field. */
/* { dg-do run } */
#include "support/outlives.h"

struct node { char *text; long spare; };
union reference { char *address; unsigned char low; struct { uintptr_t tag : 4, rest : 60; } bits; };

static NOINLINE void clear_bits(union reference *reference) { reference->bits.tag = 0; }
static NOINLINE void mask_byte(union reference *reference) { reference->low &= 0xf0; }
static NOINLINE void choose_mask(union reference *reference) { reference->low = kept ? reference->low & 0xf0 : reference->low | 8; }
static NOINLINE void shift_byte(union reference *reference) { reference->low = (reference->low >> 4 << 4) + !kept; }

struct __attribute__((may_alias)) bits { uintptr_t tag : 4, rest : 60; };
static NOINLINE void cast_to_bits(void *reference) { ((struct bits *)reference)->tag = 0; }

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
KEEPER(by_choice, choose_mask)
KEEPER(by_shifts, shift_byte)
KEEPER(by_cast, cast_to_bits)

int main(void)
{
    by_bits();
    check_hello(kept);
    by_byte();
    check_hello(kept);
    by_choice();
    check_hello(kept);
    by_shifts();
    check_hello(kept);
    by_cast();
    check_hello(kept);
}
