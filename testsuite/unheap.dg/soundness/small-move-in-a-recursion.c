/* The bytes in which scalars are put together for a move are in the frame, even if no call crosses them. */
/* { dg-do run } */
/* { dg-options "-O2" } */
#include <stdlib.h>
typedef struct E {
    struct E *next;
    int depth;
    char text[240];
} E;
typedef struct L {
    struct L *next;
    int v;
} L;
E *errors;
__attribute__((noipa)) long walk(L *l, int d)
{
    if (!l)
        return 0;
    E *e = calloc(1, sizeof *e); /* { dg-rewritten {only where it escapes} } */
    if (!e)
        abort();
    e->depth = d;
    e->next = errors;
    if (__builtin_expect(l->v < 0, 0))
        errors = e;
    else
        free(e);
    long r = walk(l->next, d + 1);
    l->v = r;
    return r + 1;
}
int main(void)
{
    enum { N = 100000 };
    static L a[N];
    for (int i = 0; i < N - 1; i++)
        a[i].next = a + i + 1;
    a[5].v = -1;
    long r = walk(a, 0);
    free(errors);
    return r != N;
}
