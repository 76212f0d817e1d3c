/* A callee stores a pointer into the middle of its argument, and the escape is through that. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>

struct pair { char *first, *second; };
static char *volatile kept;

static __attribute__((noinline)) void aim(char ***cursor, struct pair *pair)
{
    *cursor = &pair->second;
}

static __attribute__((noipa)) void keep_second(const char *text)
{
    struct pair pair;
    char **cursor;
    pair.first = strdup(text); /* { dg-rewritten {stack buffer} } */
    pair.second = strdup(text); /* { dg-refused {global 'kept'} } */
    aim(&cursor, &pair);
    kept = *cursor;
    free(pair.first);
}

int main(void)
{
    keep_second("text");
    int wrong = strcmp(kept, "text");
    free(kept);
    return wrong;
}
