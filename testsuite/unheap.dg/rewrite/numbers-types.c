/* A number of its own type is no pointer. One that is read through a type that may alias can be. */
/* GCC itself must not act on the types across calls. */
/* { dg-additional-options "-fno-ipa-icf -fno-ipa-modref -fno-ipa-sra" } */
#include "support/parked.h"

typedef uintptr_t __attribute__((may_alias)) loose;
typedef uintptr_t pair __attribute__((vector_size(16), aligned(8)));
union either { char *text; uintptr_t number; };

static NOINLINE void put_text(void *cell, char *text) { *(char **)cell = text; }
static NOINLINE void put_number(void *cell, uintptr_t number) { *(uintptr_t *)cell = number; }
static NOINLINE char *get_text(void *cell) { return *(char **)cell; }
static NOINLINE void park_number(void *cell) { parked = *(uintptr_t *)cell; }
static NOINLINE void park_loose(void *cell) { parked = *(loose *)cell; }
static NOINLINE void park_member(union either *cell) { parked = cell->number; }

static NOINLINE void park_bytes(void *cell)
{
    uintptr_t number = 0;
    for (int i = 0; i < 8; i++)
        number |= (uintptr_t)((unsigned char *)cell)[i] << 8 * i;
    parked = number;
}

static NOINLINE void copy_vector(void *to, void *from) { *(pair *)to = *(pair *)from; }

/* The cell holds a pointer first, and a number later. */
CASE int reused(void)
{
    void *cell = malloc(8);
    put_text(cell, word_new());
    int good = word_ends(get_text(cell));
    put_number(cell, 7);
    park_number(cell);
    free(cell);
    return good && parked == 7;
}

#define PARKS(name, park)          \
    CASE void name(void)           \
    {                              \
        void *cell = malloc(8);    \
        put_text(cell, word_new()); \
        park(cell);                \
        free(cell);                \
    }
PARKS(through_char, park_bytes)
PARKS(through_may_alias, park_loose)

CASE void through_union(void)
{
    union either cell = {word_new()};
    park_member(&cell);
}

CASE void through_vector(void)
{
    static volatile pair shown;
    char *cells[2] = {word_new(), NULL};
    pair copy;
    copy_vector(&copy, cells);
    shown = copy;
    parked = shown[0];
}

CASE void through_own_name(void)
{
    char *cells[2];
    put_text(cells, word_new());
    parked = *(uintptr_t *)cells;
}

int main(void)
{
    EXPECT(reused(), 0);
    EXPECT((through_char(), parked_word_lives()), 1);
    EXPECT((through_may_alias(), parked_word_lives()), 1);
    EXPECT((through_union(), parked_word_lives()), 1);
    EXPECT((through_vector(), parked_word_lives()), 1);
    EXPECT((through_own_name(), parked_word_lives()), 1);
}
