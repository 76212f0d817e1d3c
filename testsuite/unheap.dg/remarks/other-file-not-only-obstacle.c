/* No remedy is offered that would not help. */
#include <stdlib.h>

int elsewhere(char *bytes);
char *cache;

int call(void)
{
    char *bytes = calloc(16, 1); /* { dg-missed {is GlobalEscape: stays on the heap} } */
    int result = elsewhere(bytes);
    cache = bytes; /* { dg-note {the global 'cache'} } */
    return result;
}

/* { dg-final { scan-messages-times UNHEAP_BORROWS 0 } } */
