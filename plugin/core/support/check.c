#include "check.h"

#include <stdio.h>
#include <stdlib.h>

void check_failed(const char *condition, const char *file, int line)
{
    fprintf(stderr, "unheap: internal error at %s:%d: %s\n", file, line, condition);
    abort();
}
