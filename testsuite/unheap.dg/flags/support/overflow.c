/* Copies as many bytes as its argument says into a block of 64, or of SIZE. */
#include <stdlib.h>
#include <string.h>

#ifndef SIZE
#define SIZE 64
#endif
volatile size_t run_time_size = 64;
char source[256] = "text";

__attribute__((noinline)) static size_t copy(size_t count)
{
#ifdef ALIGNED
    char *block = aligned_alloc(64, SIZE);
#else
    char *block = malloc(SIZE);
#endif
    if (!block)
        abort();
    memcpy(block, source, count);
    size_t length = strlen(block);
    free(block);
    return length;
}

int main(int argc, char **argv)
{
    return argc != 2 || copy(atoi(argv[1])) != 4;
}
