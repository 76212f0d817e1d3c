/* GCC's clone of `work` has lost a parameter, but the source's function has the type of `next`. */
#include <stdlib.h>
#include <string.h>

long total;
int next(void *context, long number, const char *text);

static __attribute__((noinline)) int work(void *context, long number, const char *text)
{
    char *copy = strdup(text); /* { dg-refused {tail call} } */
    if (!copy)
        abort();
    copy[0] ^= number & 1;
    total += strspn(copy, text);
    free(copy);
    return next(context, number - 1, text);
}

int state(void *context, long number, const char *text)
{
    return number ? work(NULL, number, text) : 0;
}

int start(const char *text)
{
    char *copy = strdup(text); /* { dg-rewritten {stack} } */
    if (!copy)
        abort();
    copy[0] ^= 1;
    total += strspn(copy, text);
    free(copy);
    return next(NULL, 1, text);
}
