/* A node is allocated only as large as its variant needs. */
/* { dg-do run } */
/* { dg-additional-options "-w" } */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
struct node { int kind, uses; union { long number; char text[64]; } u; };
static struct node *volatile other;
__attribute__((noipa)) int f(int which)
{
    struct node *fresh = malloc(offsetof(struct node, u) + sizeof(long)); /* { dg-rewritten {moved to the stack} } */
    if (!fresh) abort();
    fresh->uses = 1;
    struct node *chosen = which ? fresh : other;
    chosen->uses += 41;
    int uses = fresh->uses;
    free(fresh);
    return uses;
}
int main(void) { int r = f(1); printf("%d\n", r); return r != 42; }
