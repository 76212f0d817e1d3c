/* For the tests of numbers that may hold an address. */
#include "probe.h"

/* Whatever is stored here has left the optimizer's sight. */
static volatile uintptr_t parked;

static inline __attribute__((always_inline)) char *word_new(void)
{
    char *word = malloc(16);
    if (!word)
        abort();
    fill(word, 16, 1);
    return word;
}

static inline __attribute__((always_inline)) int word_ends(char *word)
{
    int good = holds(word, 16, 1);
    free(word);
    return good;
}

/* Whether the address in `parked` is that of a word that has outlived its frame. */
static UNUSED CASE int parked_word_lives(void)
{
    scribble();
    published = (void *)parked;
    return holds(published, 16, 1);
}
