/* For --wrap=malloc: requests of 24 bytes fail. */
#include <stddef.h>

void *__real_malloc(size_t size);

void *__wrap_malloc(size_t size)
{
    return size == 24 ? NULL : __real_malloc(size);
}
