/* A length that branches choose is bounded by the largest of them. */
#include "support/parked.h"

struct record { char text[16]; char *word; };

static NOINLINE void park_text(const struct record *record, int choice)
{
    static char seen[sizeof *record];
    memcpy(seen, record, choice ? (opaque(0), 13) : 5);
    memcpy((void *)&parked, seen + 16, sizeof parked);
}

static NOINLINE void park_all(const struct record *record, int choice)
{
    static char seen[sizeof *record];
    memcpy(seen, record, choice ? (opaque(0), sizeof *record) : 5);
    memcpy((void *)&parked, seen + 16, sizeof parked);
}

CASE int short_of_the_pointer(int choice)
{
    struct record record = {"text", word_new()};
    park_text(&record, choice);
    return word_ends(record.word) && !parked;
}

CASE void over_the_pointer(int choice)
{
    struct record record = {"text", word_new()};
    park_all(&record, choice);
}

int main(void)
{
    EXPECT(short_of_the_pointer(1), 0);
    EXPECT((over_the_pointer(1), parked_word_lives()), 1);
}
