/* After qsort, any element may be the first. */
#include "../rewrite/support/probe.h"

static int compare(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

CASE char *smallest(const char *a, const char *b)
{
    char *words[2] = {strdup(a), strdup(b)}; /* { dg-refused {returned to the caller} } */
    qsort(words, 2, sizeof *words, compare);
    free(words[1]);
    return words[0];
}

CASE char *shifted(const char *a, const char *b, size_t count)
{
    char *words[3] = {strdup(a), strdup(b), NULL}; /* { dg-refused {returned to the caller} } */
    free(words[0]);
    memmove(words, words + 1, count * sizeof *words);
    return words[0];
}

CASE size_t smallest_length(const char *a, const char *b)
{
    char *words[2] = {strdup(a), strdup(b)}; /* { dg-rewritten {stack buffer} } */
    qsort(words, 2, sizeof *words, compare);
    size_t length = strlen(words[0]);
    free(words[0]);
    free(words[1]);
    return length;
}

int main(void)
{
    CHECK(smallest_length("pear", "fig") == 3);
    char *first = smallest("pear", "fig"), *second = shifted("pear", "plum", 2);
    scribble();
    CHECK(!strcmp(first, "fig") && !strcmp(second, "plum"));
    free(first);
    free(second);
}
