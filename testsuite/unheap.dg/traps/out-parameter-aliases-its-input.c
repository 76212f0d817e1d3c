/* The result replaces the very block that it is computed from. */
#include "../rewrite/support/probe.h"

static NOINLINE void concatenate(char **result, char *const *left, char *const *right)
{
    char *joined = malloc(strlen(*left) + strlen(*right) + 1);
    strcat(strcpy(joined, *left), *right);
    free(*result);
    *result = joined;
}

CASE size_t doubled(const char *seed, int times)
{
    char *text = strdup(seed); /* { dg-rewritten {stack buffer} } */
    while (times--)
        concatenate(&text, &text, &text); /* { dg-rewritten {stack buffer} } */
    size_t length = strspn(text, seed);
    free(text);
    return length;
}

char *lasting;

CASE void into_either(const char *seed, int last)
{
    char *local = strdup(seed);
    concatenate(last ? &lasting : &local, &local, &local); /* { dg-refused {memory that other code can reach} } */
    free(local);
}

int main(void)
{
    CHECK(doubled("ab", 3) == 16 && doubled("ab", 12) == 8192);
    into_either("ab", 0);
    into_either("cd", 1);
    scribble();
    CHECK(!strcmp(lasting, "cdcd"));
    free(lasting);
}
