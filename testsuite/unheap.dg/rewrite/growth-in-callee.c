/* The realloc is in a callee that got pointers to the pointers, and that also serves the heap's blocks. */
#include "support/probe.h"

NOINLINE int extend(char **start, char **at, char **end)
{
    size_t size = *end - *start;
    char *larger = realloc(*start, size * 2);
    if (!larger)
        return 0;
    memset(larger + size, 0, size);
    *at = larger + (*at - *start);
    *end = larger + size * 2;
    *start = larger;
    return 1;
}

struct string { char *start, *at, *end; };

static void start_with(struct string *s, char *block)
{
    if (!block)
        abort();
    *s = (struct string){block, block, block + 16};
}

static void repeat(struct string *s, int count)
{
    while (count--) {
        if (s->at + 1 == s->end && !extend(&s->start, &s->at, &s->end))
            abort();
        *s->at++ = 'x';
    }
}

CASE size_t scratch_string(int count)
{
    struct string s;
    start_with(&s, calloc(16, 1));
    repeat(&s, count);
    size_t length = strlen(s.start);
    free(s.start);
    return length;
}

CASE void kept_string(int count)
{
    struct string s;
    start_with(&s, calloc(16, 1));
    repeat(&s, count);
    published = s.start;
}

int main(void)
{
    EXPECT(scratch_string(5) == 5, 0);
    EXPECT(scratch_string(500) == 500, 0);
    EXPECT_BETWEEN(scratch_string(5000) == 5000, 2, 3);
    EXPECT((kept_string(40), scribble(), strlen(published) == 40), 3);
}
