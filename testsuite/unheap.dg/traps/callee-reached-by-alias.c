/* One function is reached directly, through an alias, through a pointer, and from a nested function. */
#include "../rewrite/support/probe.h"

NOINLINE void discard(char *text)
{
    CHECK(*text == 'w');
    free(text);
}

void discard_too(char *text) __attribute__((alias("discard")));

static NOINLINE void *fresh_copy(const char *text)
{
    return strdup(text);
}

CASE void each_way(const char *word)
{
    int calls = 0;
    NOINLINE void nested(char *text)
    {
        calls++;
        discard(text);
    }
    void (*through_pointer)(char *) = discard;
    discard(fresh_copy(word)); /* { dg-rewritten {stack buffer} } */
    discard_too(fresh_copy(word)); /* { dg-rewritten {stack buffer} } */
    through_pointer(fresh_copy(word));
    nested(fresh_copy(word)); /* { dg-refused {cannot be cloned} } */
    CHECK(calls == 1);
}

int main(void)
{
    each_way("word");
}
