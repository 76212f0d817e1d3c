/* A static malloc must not serve the requests that a pool passes on. */
/* { dg-do run } */
/* { dg-options "-O2 -w" } */
#include <stdio.h>
#include <string.h>
void free(void *);
static char arena[1 << 20];
static size_t used;
__attribute__((noipa)) static void *malloc(size_t n)
{
    used += n;
    return arena + used - n;
}
__attribute__((noinline)) static char *dup(const char *s)
{
    char *r = strdup(s);
    if (r)
        r[0]++;
    return r;
}
__attribute__((noipa)) size_t f(const char *s)
{
    char *p = dup(s); /* { dg-refused {stands down where a static name hides} } */
    size_t n = p ? strlen(p) : 0;
    free(p);
    return n;
}
int main(void)
{
    char *s = malloc(100001);
    memset(s, 'a', 100000);
    printf("%zu\n", f(s));
    return used != 100001;
}
