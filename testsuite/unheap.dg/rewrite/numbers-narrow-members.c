/* A union's member that is one narrow number holds no address. Several narrow numbers together may. */
/* Each access must stay in its function. */
/* { dg-additional-options "-fno-ipa-icf -fno-ipa-sra" } */
#include "support/parked.h"

union cell {
    char *text;
    uint32_t small;
    uint32_t halves[2];
    struct { uint32_t low, high; } parts;
};

static NOINLINE void park_small(const union cell *cell) { parked = cell->small; }
static NOINLINE void park_array(const union cell *cell) { parked = cell->halves[0] | (uintptr_t)cell->halves[1] << 32; }
static NOINLINE void park_struct(const union cell *cell) { parked = cell->parts.low | (uintptr_t)cell->parts.high << 32; }

CASE int one_number(void)
{
    union cell cell = {word_new()};
    int good = word_ends(cell.text);
    cell.small = 7;
    park_small(&cell);
    return good && parked == 7;
}

CASE void array(void)
{
    park_array(&(union cell){word_new()});
}

CASE void fields(void)
{
    park_struct(&(union cell){word_new()});
}

int main(void)
{
    EXPECT(one_number(), 0);
    EXPECT((array(), parked_word_lives()), 1);
    EXPECT((fields(), parked_word_lives()), 1);
}
