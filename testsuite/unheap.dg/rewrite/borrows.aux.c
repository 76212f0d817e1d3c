#include "support/probe.h"

void copy_reversed(char *to, const char *from, size_t size)
{
    while (size--)
        *to++ = from[size];
}

void copy_and_keep(const char *from, char *kept, size_t size)
{
    published = memcpy(kept, from, size);
}

void copy_unmarked(char *to, const char *from, size_t size)
{
    memcpy(to, from, size);
}
