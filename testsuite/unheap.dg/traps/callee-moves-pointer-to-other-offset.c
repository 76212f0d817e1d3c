/* A table is compacted within itself, and its first entry leaves. */
#include "../rewrite/support/probe.h"

struct entry { int key; char *text; };

static NOINLINE void remove_first(struct entry *table, size_t count)
{
    free(table[0].text);
    memmove(table, table + 1, (count - 1) * sizeof *table);
}

static NOINLINE void rotate_bytes(void *block, size_t size, size_t by)
{
    char *bytes = block, saved[64];
    memcpy(saved, bytes, by);
    memmove(bytes, bytes + by, size - by);
    memcpy(bytes + size - by, saved, by);
}

CASE char *third(const char *text, size_t count)
{
    struct entry table[3] = {{1, strdup(text)}, {2, strdup(text + 1)}, {3, strdup(text + 2)}}; /* { dg-refused {returned to the caller} } */
    while (count > 1)
        remove_first(table, count--);
    return table[0].text;
}

CASE char *rotated(const char *text, size_t by)
{
    char *three[3] = {NULL, NULL, strdup(text)}; /* { dg-refused {returned to the caller} } */
    rotate_bytes(three, sizeof three, by);
    rotate_bytes(three, sizeof three, 16 - by);
    return three[0];
}

/* What is left at the end is freed too. */
CASE size_t third_length(const char *text, size_t count)
{
    struct entry table[3] = {{1, strdup(text)}, {2, strdup(text + 1)}, {3, strdup(text + 2)}}; /* { dg-rewritten {stack buffer} } */
    while (count > 1)
        remove_first(table, count--);
    size_t length = strlen(table[0].text);
    free(table[0].text);
    return length;
}

int main(void)
{
    CHECK(third_length("abcd", 3) == 2);
    char *a = third("abcd", 3), *b = rotated("abcd", 3);
    scribble();
    CHECK(!strcmp(a, "cd") && !strcmp(b, "abcd"));
    free(a);
    free(b);
}
