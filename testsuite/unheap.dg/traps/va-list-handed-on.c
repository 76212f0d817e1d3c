/* A pointer is taken from a copied va_list two calls down, past the registers, or from a struct among the arguments. */
#include "../rewrite/support/probe.h"

#include <stdarg.h>

struct wrapped { long padding[3]; char *text; };

static NOINLINE void keep_after(int skipped, va_list rest)
{
    va_list copy;
    va_copy(copy, rest);
    while (skipped--)
        free(va_arg(copy, char *));
    published = va_arg(copy, char *);
    va_end(copy);
}

static NOINLINE void free_but_last(int skipped, ...)
{
    va_list rest;
    va_start(rest, skipped);
    keep_after(skipped, rest);
    va_end(rest);
}

static NOINLINE void keep_wrapped(int unused, ...)
{
    va_list rest;
    va_start(rest, unused);
    published = va_arg(rest, struct wrapped).text;
    va_end(rest);
}

CASE void many(const char *w)
{
    free_but_last(7, strdup(w), strdup(w), strdup(w), strdup(w), strdup(w), strdup(w), strdup(w), strdup(w + 1)); /* { dg-refused {in the global 'published'} } */
}

CASE void wrapped(const char *word)
{
    keep_wrapped(0, (struct wrapped){.text = strdup(word)}); /* { dg-refused {bytes that may be read as data} } */
}

static NOINLINE void free_from(int count, va_list rest)
{
    while (count--)
        free(va_arg(rest, char *));
}

static NOINLINE void free_all(int count, ...)
{
    va_list rest;
    va_start(rest, count);
    free_from(count, rest);
    va_end(rest);
}

CASE void none_kept(const char *w)
{
    free_all(7, strdup(w), strdup(w), strdup(w), strdup(w), strdup(w), strdup(w), strdup(w)); /* { dg-rewritten {stack buffer} } */
}

int main(void)
{
    none_kept("word");
    many("word");
    scribble();
    CHECK(!strcmp(published, "ord"));
    free(published);
    wrapped("word");
    scribble();
    CHECK(!strcmp(published, "word"));
    free(published);
}
