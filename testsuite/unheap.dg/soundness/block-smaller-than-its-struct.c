/* A flexible array member starts in the struct's tail padding, so the block is smaller than sizeof. */
/* { dg-do run } */
/* { dg-additional-options "-w" } */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct name { long uses; char length; char text[]; };
static struct name *volatile other;
__attribute__((noipa)) long f(int which)
{
    struct name *fresh = malloc(offsetof(struct name, text) + 3); /* { dg-rewritten {moved to the stack} } */
    if (!fresh) abort();
    fresh->uses = 1;
    fresh->length = 2;
    strcpy(fresh->text, "ab");
    struct name *chosen = which ? fresh : other;
    chosen->uses += 41;
    long uses = fresh->uses;
    free(fresh);
    return uses;
}
int main(void) { long r = f(1); printf("%ld\n", r); return r != 42; }
