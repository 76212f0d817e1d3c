/* A test of alignment or against a sentinel captures nothing. More of the address does. */
#include "support/parked.h"

static NOINLINE int is_aligned(const void *block) { return (uintptr_t)block % 16 == 0; }
static NOINLINE int is_real(const void *block) { return block != (void *)-1 && (uintptr_t)block > 4095; }
static NOINLINE char *round_up(char *block) { return (char *)(((uintptr_t)block + 7) & -8UL); }
static NOINLINE void park_low_bits(const void *block) { parked = (uintptr_t)block & 15; }
static NOINLINE void park_masked(const void *block) { parked = (uintptr_t)block & 0xffffffffffffUL; }

CASE int tested(void)
{
    char *word = word_new();
    park_low_bits(word);
    int good = is_aligned(word) && is_real(word) && holds(round_up(word), 16, 1);
    return word_ends(word) && good && parked == 0;
}

CASE void masked(void)
{
    park_masked(word_new());
}

CASE void rounded(void)
{
    published = round_up(word_new());
}

int main(void)
{
    EXPECT(tested(), 0);
    EXPECT((masked(), parked_word_lives()), 1);
    EXPECT((rounded(), scribble(), holds(published, 16, 1)), 1);
}
