/* Cursors are live when their block escapes: in a loop, at its very end, NULL, or in another block. */
#include "../rewrite/support/probe.h"

CASE int copy_and_flush(const char *text, size_t size, char flush_at)
{
    size %= 64;
    char *line = malloc(size); /* { dg-rewritten {only where it escapes} } */
    if (!line)
        abort();
    char *at = line, *end = line + size;
    int flushed = 0;
    for (; at < end; text++) {
        if (__builtin_expect_with_probability(*text == flush_at, 1, 0.001)) {
            published = line;
            flushed = 1;
        }
        *at++ = *text;
    }
    int last = end[-1];
    if (!flushed)
        free(line);
    return last;
}

CASE int split_at_colon(const char *text, int keep)
{
    char *copy = strdup(text); /* { dg-refused {in the global 'published'} } */
    if (!copy)
        abort();
    char *colon = strchr(copy, ':');
    if (__builtin_expect(keep, 0))
        published = copy;
    if (colon)
        *colon = '\0';
    int length = strlen(copy);
    if (!keep)
        free(copy);
    return colon ? length : -1;
}

CASE void mark_either(char *other, int index, int keep)
{
    char *own = calloc(16, 1); /* { dg-refused {in the global 'published'} } */
    if (!own)
        abort();
    char *at = index < 16 ? own + index : other;
    memset(own, 1, index % 4);
    if (__builtin_expect(keep, 0))
        published = own;
    *at = 'x';
    if (!keep)
        free(own);
}

static void receive(const char *expected, size_t size)
{
    scribble();
    CHECK(!memcmp(published, expected, size));
    free(published);
}

int main(void)
{
    char other = 0;
    CHECK(copy_and_flush("abcdef", 5, 'z') == 'e' && copy_and_flush("abcbef", 5, 'b') == 'e');
    receive("abcbe", 5);
    CHECK(split_at_colon("key:value", 0) == 3 && split_at_colon("key:value", 1) == 3);
    receive("key\0value", 10);
    CHECK(split_at_colon("key", 1) == -1);
    receive("key", 4);
    mark_either(&other, 1, 1);
    receive("\1x", 3);
    mark_either(&other, 16, 1);
    receive("", 1);
    CHECK(other == 'x');
}
