/* A block that an init function stores in the caller's stack struct. */
#include "support/probe.h"

typedef struct { unsigned char *start, *end, *at; } string;

NOINLINE int string_init(string *s, size_t size)
{
    s->start = s->at = calloc(size, 1);
    s->end = s->start ? s->start + size : NULL;
    return s->start != NULL;
}

NOINLINE void string_clear(string *s)
{
    free(s->start);
    s->start = s->end = s->at = NULL;
}

NOINLINE void string_add(string *s, const char *text)
{
    while (*text && s->at < s->end - 1)
        *s->at++ = *text++;
}

CASE int two_scratch_strings(const char *text)
{
    string a = {0}, b = {0};
    int result = -1;
    if (string_init(&a, 16) && string_init(&b, 4)) {
        string_add(&a, text);
        string_add(&b, text);
        string_add(&a, (char *)b.start);
        result = a.at - a.start;
    }
    string_clear(&a);
    string_clear(&b);
    return result;
}

CASE void one_is_handed_over(const char *text)
{
    string scratch, value;
    if (!string_init(&scratch, 16) || !string_init(&value, 16))
        abort();
    string_add(&scratch, text);
    string_add(&value, (char *)scratch.start);
    published = value.start;
    string_clear(&scratch);
}

int main(void)
{
    EXPECT(two_scratch_strings("scalar") == 9, 0);
    EXPECT((one_is_handed_over("token"), scribble(), strcmp(published, "token") == 0), 1);
}
