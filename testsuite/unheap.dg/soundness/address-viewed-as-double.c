/* GCC leaves a variable's address inside a view of it as a number. */
/* { dg-do run } */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct box {
    char *text;
};

char *kept;

static double boxed(void *pointer)
{
    double value;
    memcpy(&value, &pointer, sizeof value);
    return value;
}

__attribute__((noinline)) void take(double value)
{
    struct box *box;
    memcpy(&box, &value, sizeof box);
    kept = box->text;
}

__attribute__((noipa)) size_t fill(const char *name)
{
    struct box box = {strdup("hello")}; /* { dg-refused {GlobalEscape} } */
    struct box other = {strdup(name)};  /* { dg-rewritten {stack} } */
    take(boxed(&box));
    size_t length = strlen(other.text);
    free(other.text);
    return length;
}

int main(void)
{
    assert(fill("name") == 4 && !strcmp(kept, "hello"));
    free(kept);
}
