/* The bytes in which scalars are put together for a move count against the budget. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-sra" } */
#include <stdlib.h>
struct msg {
    int id;
    char text[2000];
    int len;
};
#define SELDOM(condition) __builtin_expect_with_probability(condition, 0, 0.999)
struct msg *volatile kept;
volatile int sink;
__attribute__((noinline)) int walk(int n)
{
    if (!n)
        return 0;
    struct msg *m = malloc(sizeof *m); /* { dg-rewritten {only where it escapes} } */
    if (!m)
        abort();
    m->id = n;
    m->len = 0;
    if (SELDOM(n == 77777))
        kept = m;
    else {
        sink = m->id & 1;
        free(m);
    }
    int r = walk(n - 1);
    sink = r & 1;
    return r + 1;
}
int main(void)
{
    return walk(20000) != 20000;
}
