/* A callee that only compares an address must not get its owner's frame. */
/* { dg-do run } */
#include <stdlib.h>
#define KEEP __attribute__((noinline))
KEEP static int same(const void *a, const void *b)
{
    return a == b;
}
KEEP static int inner(const void *token)
{
    void *mine = malloc(16); /* { dg-rewritten {moved to the stack} } */
    int r = same(token, mine);
    free(mine);
    return r;
}
KEEP int outer(void)
{
    void *token = malloc(16); /* { dg-rewritten {moved to the stack} } */
    int r = inner(token);
    free(token);
    return r;
}
int main(void)
{
    return outer();
}
