/* Where pointers may wrap, an index into an array of structs can land on another field. */
/* { dg-additional-options "-fwrapv-pointer" } */
#include "support/parked.h"

struct row { char *shown, *hidden; long spare; };

static NOINLINE void park_shown(const struct row *rows, size_t index) { parked = (uintptr_t)rows[index].shown; }

CASE void wrapped(size_t index)
{
    struct row rows[2] = {{NULL, word_new(), 0}, {NULL, NULL, 0}};
    park_shown(rows, index);
}

CASE int elsewhere(size_t index)
{
    struct row rows[2] = {{NULL, NULL, 0}, {NULL, NULL, 0}};
    char *word = word_new();
    park_shown(rows, index);
    return word_ends(word) && !parked;
}

int main(void)
{
    /* Times 24, this is 8 modulo 2 to the 64th. */
    EXPECT((wrapped(0xaaaaaaaaaaaaaaab), parked_word_lives()), 1);
    EXPECT(elsewhere(1), 0);
}
