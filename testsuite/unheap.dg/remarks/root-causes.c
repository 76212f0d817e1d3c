/* A remark leads to the leak itself, not to what follows from it, and names the other causes. */
#include <stdlib.h>

struct list {
    struct list *next;
    char *name;
};

struct list *first;
char *last_name;
void unknown(void *);

/* The name is stored through a pointer that is unknown only because the head has escaped. */
void consequence(void)
{
    struct list head = {0};
    head.next = calloc(1, sizeof head); /* { dg-refused {stored in the global 'first'} } */
    first = &head;
    unknown(0);
    head.next->name = malloc(9); /* { dg-refused {stored in another block...stored in the global 'first'} } */
    unknown(0);
}

void stacked(void)
{
    char *name = malloc(9999); /* { dg-refused {another cause: passed as argument 1 to 'unknown'} } */
    unknown(name);
    last_name = name; /* { dg-note {stored in the global 'last_name'} } */
}
/* { dg-final { scan-messages-times {another cause: larger than max-slot} 1 } } */
/* { dg-final { scan-messages-times {may come from an object that escapes} 0 } } */
