/* A member that is only tested, rounded or printed gives nothing away. A cast does, and so do raw bytes. */
/* Each access must stay in its function. */
/* { dg-additional-options "-fno-ipa-icf -fno-ipa-sra" } */
#include "support/parked.h"

struct value { int is_text; union { uintptr_t number; char *text; } as; };

static uintptr_t total, relayed;

static NOINLINE int show(const struct value *value, char *line)
{
    if (value->is_text)
        return holds(value->as.text, 16, 1);
    parked = value->as.number > 5 ? 1 : 2;
    parked = (uintptr_t)((double)value->as.number * 0.5);
    total += value->as.number;
    return snprintf(line, 24, "%lu", value->as.number) == 1;
}

CASE int tested(int is_text)
{
    char line[24], *word = word_new();
    struct value value = {is_text, {8}};
    if (is_text)
        value.as.text = word;
    int good = show(&value, line);
    return word_ends(word) && good;
}

CASE void cast_and_branches(void)
{
    uintptr_t address = (uintptr_t)word_new();
    parked = 0;
    for (int bit = 0; bit < 64; bit++)
        if (address >> bit & 1)
            parked |= 1UL << bit;
}

CASE void cast_and_text(void)
{
    char line[24];
    snprintf(line, sizeof line, "%lu", (uintptr_t)word_new());
    parked = strtoul(line, NULL, 10);
}

CASE void written(FILE *file)
{
    char *word = word_new();
    CHECK(fwrite(&word, sizeof word, 1, file) == 1);
}

CASE void written_by_bytes(FILE *file)
{
    char *word = word_new();
    for (size_t i = 0; i < sizeof word; i++)
        fputc(((unsigned char *)&word)[i], file);
}

static CASE int file_has_word(FILE *file)
{
    uintptr_t address;
    rewind(file);
    CHECK(fread(&address, sizeof address, 1, file) == 1);
    rewind(file);
    parked = address;
    return parked_word_lives();
}

static NOINLINE void relay(const struct value *value) { relayed = value->as.number; }
CASE void park_relayed(void) { parked = relayed; }

/* Unlike `total`, this static number goes further. */
CASE void through_a_static(void)
{
    relay(&(struct value){1, {.text = word_new()}});
}

int main(void)
{
    static char buffer[BUFSIZ];
    FILE *file = tmpfile();
    setvbuf(file, buffer, _IOFBF, sizeof buffer);
    EXPECT(tested(1), 0);
    EXPECT(tested(0) && parked == 4 && total == 8, 0);
    /* GCC itself loses sight of this one and drops its contents, but it can still be freed. */
    EXPECT((cast_and_branches(), published = (void *)parked, 1), 1);
    EXPECT((cast_and_text(), parked_word_lives()), 1);
    EXPECT((written(file), file_has_word(file)), 1);
    EXPECT((written_by_bytes(file), file_has_word(file)), 1);
    EXPECT((through_a_static(), park_relayed(), parked_word_lives()), 1);
    fclose(file);
}
