/* The escape is seldom, but before it the block may have been reallocated, or freed and replaced. */
#include "../rewrite/support/probe.h"

CASE int line(size_t size, int longer, int afresh, int keep)
{
    char *text = malloc(size); /* { dg-refused {in the global 'published'} } */
    if (!text)
        abort();
    fill(text, size, 1);
    if (__builtin_expect(longer, 0))
        text = realloc(text, 2 * size);
    if (__builtin_expect(afresh, 0)) {
        char *copy = memcpy(malloc(size), text, size);
        free(text);
        text = copy;
    }
    if (__builtin_expect(keep, 0)) {
        published = text;
        return 1;
    }
    int good = holds(text, size, 1);
    free(text);
    return good;
}

/* Here it grows only on the way out. */
CASE int grown_where_kept(size_t size, int keep)
{
    char *text = malloc(size); /* { dg-rewritten {only where it escapes} } */
    if (!text)
        abort();
    memset(text, 'x', size);
    if (__builtin_expect(keep, 0)) {
        published = realloc(text, 2 * size);
        return 1;
    }
    int good = text[size / 2] == 'x';
    free(text);
    return good;
}

int main(void)
{
    for (size_t size = 8; size < 9000; size *= 10) {
        CHECK(grown_where_kept(size, 0) && grown_where_kept(size, 1));
        scribble();
        CHECK(((char *)published)[size - 1] == 'x');
        free(published);
    }
    for (size_t size = 8; size < 9000; size *= 10)
        for (int ways = 0; ways < 8; ways++) {
            published = NULL;
            CHECK(line(size, ways & 1, ways & 2, ways & 4));
            scribble();
            CHECK(!published || holds(published, size, 1));
            free(published);
        }
}
