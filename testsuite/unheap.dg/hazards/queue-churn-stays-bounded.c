/* Two million nodes pass through a local queue that never holds more than
   nine. Freed nodes must be reused before the function returns. */
#include "hazard.h"

struct node {
    struct node *next;
    long value;
};

int main(void)
{
    size_t before = heap_in_use();
    struct node *head = NULL, **tail = &head;
    for (long i = 0, n = opaque(2000000); i < n; i++) {
        struct node *x = malloc(sizeof *x);
        *x = (struct node){NULL, i};
        *tail = x;
        tail = &x->next;
        if (i >= 8) {
            struct node *old = head;
            CHECK(old->value == i - 8);
            head = old->next;
            free(old);
        }
    }
    CHECK(heap_in_use() < before + 4 * 1024 * 1024);
    while (head) {
        struct node *next = head->next;
        free(head);
        head = next;
    }
}
