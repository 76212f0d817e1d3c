/* A callee that owns a scratch block also returns one, and both come from the same wrapper. */
#include "../rewrite/support/probe.h"

static NOINLINE char *copy_of(const char *text)
{
    char *copy = malloc(strlen(text) + 1);
    return strcpy(copy, text);
}

static NOINLINE char *longer_of(const char *a, const char *b)
{
    char *x = copy_of(a), *y = copy_of(b), *scratch = copy_of(a); /* { dg-rewritten {stack buffer} } */
    int first = strlen(scratch) > strlen(y);
    free(scratch);
    free(first ? y : x);
    return first ? x : y;
}

static NOINLINE void compare(void)
{
    char *one = longer_of("apple", "fig"), *two = longer_of("kiwi", "banana"); /* { dg-rewritten {stack buffer} } */
    scribble();
    CHECK(!strcmp(one, "apple") && !strcmp(two, "banana"));
    free(one);
    free(two);
}

int main(void)
{
    compare();
    published = longer_of("plum", "cherry"); /* { dg-refused {in the global 'published'} } */
    scribble();
    CHECK(!strcmp(published, "cherry"));
    free(published);
}
