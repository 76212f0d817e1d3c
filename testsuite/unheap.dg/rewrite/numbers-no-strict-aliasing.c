/* Without C's rules of types, any number or field may be the pointer that lies in its bytes. */
/* { dg-additional-options "-fno-strict-aliasing" } */
/* Each access must stay in its function. */
/* { dg-additional-options "-fno-ipa-icf -fno-ipa-sra" } */
#include "support/parked.h"

struct named { char *name; uintptr_t count; };
struct counted { long *counts; };

static NOINLINE void park_number(const uintptr_t *cell) { parked = *cell; }
static NOINLINE void park_field(const struct counted *cell) { parked = (uintptr_t)cell->counts; }
static NOINLINE void set_name(struct named *cell, char *name) { *cell = (struct named){name, 7}; }

CASE int beside(void)
{
    struct named cell;
    set_name(&cell, word_new());
    park_number(&cell.count);
    return word_ends(cell.name) && parked == 7;
}

CASE void as_number(void)
{
    struct named cell;
    set_name(&cell, word_new());
    park_number((uintptr_t *)&cell);
}

CASE void as_other_field(void)
{
    struct named cell;
    set_name(&cell, word_new());
    park_field((struct counted *)&cell);
}

int main(void)
{
    EXPECT(beside(), 0);
    EXPECT((as_number(), parked_word_lives()), 1);
    EXPECT((as_other_field(), parked_word_lives()), 1);
}
