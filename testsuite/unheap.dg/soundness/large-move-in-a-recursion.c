/* The bytes in which scalars are put together for a move count against the budget. */
/* { dg-do run } */
/* { dg-options "-O2 -fno-tree-sra" } */
#include <stdlib.h>
struct msg {
    int id;
    char text[2000];
    int len;
};
struct msg *kept;
volatile int sink;
__attribute__((noinline)) int walk(int n)
{
    if (!n)
        return 0;
    struct msg *m = malloc(sizeof *m);
    if (!m)
        abort();
    m->id = n;
    m->len = 0;
    if (__builtin_expect(sink == 77, 0))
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
