/* A destructor is a parameter. It may be NULL, or come from code that unheap cannot see. */
#include "support/probe.h"

typedef void destructor(void *);

static void drop(void *text) { free(text); }
static CASE void keep(void *text) { published = text; }
static CASE destructor *unknown(void) { return (destructor *)opaque((long)keep); }

static NOINLINE size_t consume(char *text, destructor *destroy)
{
    size_t length = strlen(text);
    if (destroy)
        destroy(text);
    return length;
}

static NOINLINE size_t copy_and_consume(const char *text, destructor *destroy)
{
    return consume(strdup(text), destroy);
}

CASE size_t with_known(const char *text, int plain) { return consume(strdup(text), plain ? free : drop); }
CASE size_t with_known_from_above(const char *text) { return copy_and_consume(text, drop); }
CASE size_t with_unknown(const char *text) { return consume(strdup(text), unknown()); }
CASE size_t with_unknown_from_above(const char *text) { return copy_and_consume(text, unknown()); }
CASE size_t with_given(const char *text, destructor *destroy) { return consume(strdup(text), destroy); }

CASE size_t with_null(const char *text)
{
    char *copy = strdup(text);
    size_t length = consume(copy, NULL);
    free(copy);
    return length;
}

static int is_kept(void)
{
    scribble();
    return !strcmp(published, "word");
}

int main(void)
{
    EXPECT(with_known("word", 0) == 4 && with_known("word", 1) == 4, 0);
    EXPECT(with_known_from_above("word") == 4, 0);
    EXPECT(with_null("word") == 4, 0);
    EXPECT(with_unknown("word") == 4 && is_kept(), 1);
    EXPECT(with_unknown_from_above("word") == 4 && is_kept(), 1);
    EXPECT(with_given("word", unknown()) == 4 && is_kept(), 1);
}
