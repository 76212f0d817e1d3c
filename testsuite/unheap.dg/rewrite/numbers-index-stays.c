/* An index into an array of structs does not wrap, so it reaches the same field of each. */
#include "support/parked.h"

struct row { char *shown, *hidden; long spare; };

static NOINLINE void park_shown(const struct row *rows, size_t index) { parked = (uintptr_t)rows[index].shown; }

CASE int other_field(size_t index)
{
    struct row rows[2] = {{NULL, word_new(), 0}, {NULL, NULL, 0}};
    park_shown(rows, index);
    return word_ends(rows[0].hidden) && !parked;
}

static NOINLINE void park_last_shown(const struct row *rows, size_t index)
{
    const struct row *row;
    do
        row = &rows[index];
    while (row->spare && (index = opaque(0), 1));
    parked = (uintptr_t)rows[index].shown;
}

CASE int found_by_a_loop(size_t index)
{
    struct row rows[2] = {{NULL, word_new(), 0}, {NULL, NULL, 1}};
    park_last_shown(rows, index);
    return word_ends(rows[0].hidden) && !parked;
}

CASE void same_field(size_t index)
{
    struct row rows[2] = {{word_new(), NULL, 0}, {NULL, NULL, 0}};
    park_shown(rows + 1, index);
}

int main(void)
{
    EXPECT(other_field(1), 0);
    EXPECT(found_by_a_loop(1), 0);
    EXPECT((same_field(-1), parked_word_lives()), 1);
}
