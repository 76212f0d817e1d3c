/* A function that allocates has its address taken, which only a remark would mention. */
#include <stdlib.h>

struct holder { char *block; };
void *(*volatile kept)(size_t);

void *allocate(size_t size) { return malloc(size); }
void keep(void) { kept = allocate; }
static __attribute__((noinline)) void *one(size_t size) { return NULL; }
static __attribute__((noinline)) void *two(size_t size) { return NULL; }

int work(int key, size_t size)
{
    char *block = malloc(500);
    if (!block)
        abort();
    block[size & 255] = key;
    struct holder *holder = (key ? one : two)(size);
    if (holder)
        holder->block = block;
    int result = block[key & 255];
    free(block);
    return result;
}
