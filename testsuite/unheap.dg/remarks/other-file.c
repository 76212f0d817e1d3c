/* When a callee in another file is the only obstacle, the remark names both remedies. */
#include <stdlib.h>

int elsewhere(char *bytes);

int call(void)
{
    char *bytes = calloc(16, 1); /* { dg-missed {is GlobalEscape: stays on the heap} } */
    int result = elsewhere(bytes); /* { dg-note {'elsewhere'} } */
    free(bytes);
    return result;
}

/* { dg-final { scan-messages-times -flto 1 } } */
/* { dg-final { scan-messages-times UNHEAP_BORROWS 1 } } */
