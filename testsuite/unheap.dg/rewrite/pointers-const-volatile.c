/* Nothing writes a const volatile pointer, and the wipe through it still happens. Without const, it may change. */
#include "support/parked.h"

static void *(*const volatile wipe)(void *, int, size_t) = memset;
static void *(*volatile loose_wipe)(void *, int, size_t) = memset;

static void *park_instead(void *block, int byte UNUSED, size_t size UNUSED)
{
    parked = (uintptr_t)block;
    return block;
}

CASE int wiped(void)
{
    char *word = word_new();
    int good = holds(word, 16, 1);
    wipe(word, 0, 16);
    free(word);
    return good;
}

CASE void replaced(void)
{
    loose_wipe(word_new(), 0, 16);
}

struct slot { int is_function; union { void *data; int (*function)(char *); } as; };

static NOINLINE int run(const struct slot *slot, char *word)
{
    return slot->is_function ? slot->as.function(word) : word_ends(word);
}

static int end(char *word) { return word_ends(word); }

/* A pointer to data in the same bytes is no target. */
CASE int data_or_function(int is_function)
{
    char data[4] = "";
    struct slot slot = {is_function, {data}};
    if (is_function)
        slot.as.function = end;
    return opaque(run(&slot, word_new())) == 1;
}

int main(void)
{
    EXPECT(wiped(), 0);
    loose_wipe = park_instead;
    EXPECT((replaced(), parked_word_lives()), 1);
    EXPECT(data_or_function(0) && data_or_function(1), 0);
}

/* { dg-final { scan-dump optimized {=.v. wipe;} wiped } } */
/* { dg-final { scan-dump optimized {, 0, 16\);} wiped } } */
