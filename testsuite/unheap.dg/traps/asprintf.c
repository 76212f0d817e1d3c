/* asprintf formats into the pool, and again on the heap if that has no room. */
#include "../rewrite/support/probe.h"

#include <errno.h>
#include <stdarg.h>
#include <wchar.h>

CASE int padded(int width)
{
    char *text;
    int length = asprintf(&text, "%*s|%g", width, "x", 0.5); /* { dg-rewritten {stack buffer} } */
    CHECK(length == width + 4 && strlen(text) == (size_t)length && !strcmp(text + width - 1, "x|0.5"));
    free(text);
    return 1;
}

/* The list is walked twice when the text is long. Some of these arguments are on the stack. */
static NOINLINE char *format(const char *pattern, ...)
{
    va_list rest;
    char *text;
    va_start(rest, pattern);
    CHECK(vasprintf(&text, pattern, rest) >= 0);
    va_end(rest);
    return text;
}

CASE int wrapped(int width)
{
    char *text = format("%*d %d %d %d %d %d %s %.1f", width, 1, 2, 3, 4, 5, 6, "seven", 8.0); /* { dg-rewritten {stack} } */
    CHECK(!strcmp(text + width - 1, "1 2 3 4 5 6 seven 8.0"));
    free(text);
    return 1;
}

/* Each text is made from the last, beside a block that stays. */
CASE int grown(int turns)
{
    char *stays = format("%s", "stays"); /* { dg-rewritten {stack} } */
    char *path = format("%d", 0);
    for (int i = 1; i < turns; i++) {
        char *longer = format("%.40s/%d", path, i % 10);
        free(path);
        path = longer;
    }
    CHECK(!strncmp(path, "0/1/2/3", 7) && !strcmp(stays, "stays"));
    free(path);
    free(stays);
    return 1;
}

CASE int resized(size_t size)
{
    char *text;
    CHECK(asprintf(&text, "%zu", size) > 0); /* { dg-rewritten {stack buffer} } */
    CHECK((text = realloc(text, size)));
    fill(text + 8, size - 8, 1);
    CHECK(strtoul(text, NULL, 10) == size && holds(text + 8, size - 8, 1));
    free(text);
    return 1;
}

CASE int fails(const wchar_t *wide)
{
    char *text = NULL;
    int length = asprintf(&text, "%ls", wide); /* { dg-rewritten {stack buffer} } */
    if (length >= 0)
        free(text);
    return length;
}

CASE int escapes(void)
{
    char *text;
    CHECK(asprintf(&text, "%d", 42) == 2); /* { dg-refused {global 'published'} } */
    published = text;
    return 1;
}

/* Its second run would see what the first has stored. */
CASE int counts(int width)
{
    union {
        char text[4];
        int count;
    } both = {"ab"};
    char *text;
    CHECK(asprintf(&text, "%s%*d%n", both.text, width, 0, &both.count) > 0); /* { dg-refused {not known to be plain} } */
    CHECK(!strncmp(text, "ab ", 3));
    free(text);
    return 1;
}

int main(void)
{
    for (int width = 1; width < 5000; width += width < 2030 ? 29 : width > 2060 ? 997 : 1)
        for (int turn = 0; turn < 3000; turn++) /* Enough for a site to try the stack again. */
            CHECK(padded(turn ? 1 : width) && wrapped(turn ? 1 : width));
    CHECK(grown(500) && resized(100) && resized(10000) && counts(5000) && escapes());
    scribble();
    CHECK(!strcmp(published, "42"));
    free(published);
    CHECK(fails(L"ok") == 2 && fails(L"\x20ac") == -1 && errno == EILSEQ);
}
