#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void release(void *block) { free(block); }
void *grow(void *block) { return realloc(block, 1 << 20); }

/* The C library itself reallocates the block. */
void *read_into(void *block)
{
    static char text[5000];
    char *line = block;
    size_t size = 24;
    FILE *file = fmemopen(memset(text, 'x', sizeof text), sizeof text, "r");
    if (!file || getline(&line, &size, file) != sizeof text || fclose(file))
        abort();
    return line;
}
