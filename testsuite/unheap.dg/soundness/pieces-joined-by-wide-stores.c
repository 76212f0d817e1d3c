/* Words that overlap put the halves of an address together, as a writer of bits does. */
/* { dg-do run } */
#include "support/outlives.h"

struct node { char *text; };

NOINLINE void copy_halves(unsigned char *to, const unsigned char *from, int count)
{
    for (int i = 0; i < count; i++) {
        uint32_t half;
        memcpy(&half, from + 4 * i, sizeof half);
        uint64_t word = half;
        memcpy(to + 4 * i, &word, sizeof word);
    }
}

CASE void keep(int halves)
{
    struct node *node = malloc(sizeof *node), *copy[2]; /* { dg-rewritten {stack} } */
    node->text = hello();
    copy_halves((void *)copy, (void *)&node, halves);
    kept = copy[0]->text;
    free(node);
}

int main(void)
{
    keep(2);
    check_hello(kept);
}
