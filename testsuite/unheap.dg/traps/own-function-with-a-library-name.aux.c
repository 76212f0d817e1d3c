#include <stddef.h>

const char *last_message, *last_entry;

long send(int queue, const void *message, size_t size, int flags)
{
    last_message = message;
    return size;
}

int access(const char *entry, int mode)
{
    last_entry = entry;
    return 0;
}
