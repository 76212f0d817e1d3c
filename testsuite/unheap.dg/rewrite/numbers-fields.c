/* Two fields are told apart only if both their names and the types that they point to differ. */
/* GCC itself must not act on the types across calls. */
/* { dg-additional-options "-fno-ipa-icf -fno-ipa-modref -fno-ipa-sra" } */
#include "support/parked.h"

struct named { char *name; };
struct counted { long *counts; };
struct titled { char *title; };
struct alike { short *name; };

static NOINLINE void set_name(struct named *cell, char *name) { cell->name = name; }
static NOINLINE int end_name(struct named *cell) { return word_ends(cell->name); }
static NOINLINE void set_counts(struct counted *cell, long *counts) { cell->counts = counts; }
static NOINLINE void park_counts(struct counted *cell) { parked = (uintptr_t)cell->counts; }
static NOINLINE void park_title(struct titled *cell) { parked = (uintptr_t)cell->title; }
static NOINLINE void park_alike(struct alike *cell) { parked = (uintptr_t)cell->name; }

CASE int reused(void)
{
    static long counts[2];
    void *cell = malloc(8);
    set_name(cell, word_new());
    int good = end_name(cell);
    set_counts(cell, counts);
    park_counts(cell);
    free(cell);
    return good && parked == (uintptr_t)counts;
}

#define PARKS(name, park)                   \
    CASE void name(void)                    \
    {                                       \
        void *cell = malloc(8);             \
        set_name(cell, word_new());         \
        park(cell);                         \
        free(cell);                         \
    }
PARKS(same_type, park_title)
PARKS(same_name, park_alike)

int main(void)
{
    EXPECT(reused(), 0);
    EXPECT((same_type(), parked_word_lives()), 1);
    EXPECT((same_name(), parked_word_lives()), 1);
}
