/* A short sorted list, built, read and freed within one call. */
#include "scenario.h"
typedef struct node {
    struct node *next;
    unsigned value;
} node;
uint64_t scenario(uint64_t seed)
{
    node *head = NULL;
    int count = 0;
#ifdef BY_HAND
    node pool[8];
#endif
    for (uint64_t rest = seed >> 24; rest; rest >>= 5, count++) {
#ifdef BY_HAND
        node *n = &pool[count];
#else
        node *n = malloc(sizeof *n);
        if (!n)
            out_of_memory();
#endif
        node **at = head && head->value < (rest & 31) ? &head->next : &head;
        *n = (node){*at, rest & 31};
        *at = n;
    }
    uint64_t result = count;
    for (node *n = head, *next; n; n = next) {
        next = n->next;
        result = result * 33 + n->value;
#ifndef BY_HAND
        free(n);
#endif
    }
    return result;
}
