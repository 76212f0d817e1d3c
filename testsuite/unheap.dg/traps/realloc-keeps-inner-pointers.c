/* A table of pointers grows. The pointers survive the move, and one of them outlives the frame. */
#include "../rewrite/support/probe.h"

CASE char *middle_word(const char *text)
{
    char **words = NULL;
    size_t count = 0;
    for (; *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        words = realloc(words, (count + 1) * sizeof *words); /* { dg-rewritten {stack buffer} } */
        words[count++] = strndup(text, length); /* { dg-refused {returned to the caller} } */
        text += length;
    }
    char *middle = words[count / 2];
    for (size_t i = 0; i < count; i++)
        if (words[i] != middle)
            free(words[i]);
    free(words);
    return middle;
}

/* The pointer is stored only before the growth. */
CASE void keep_first(const char *text, size_t count)
{
    char **words = malloc(sizeof *words); /* { dg-rewritten {stack buffer} } */
    *words = strdup(text); /* { dg-refused {global 'published'} } */
    words = realloc(words, count * sizeof *words);
    published = *words;
    free(words);
}

int main(void)
{
    keep_first("one", 9);
    scribble();
    CHECK(!strcmp(published, "one"));
    free(published);
    char *word = middle_word("one two three four five");
    scribble();
    CHECK(!strcmp(word, "three"));
    free(word);
}
