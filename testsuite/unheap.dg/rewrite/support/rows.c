/* Makes 100 scratch blocks of the size that the command line gives. */
#include <stdlib.h>

__attribute__((noipa)) int scratch(size_t size)
{
    char *row = malloc(size);
    if (!row)
        abort();
    for (size_t i = 0; i < size; i++)
        row[i] = i % 100;
    int result = row[size / 2];
    free(row);
    return result;
}

int main(int argc, char **argv)
{
    size_t size = atol(argv[argc - 1]);
    for (int i = 0; i < 100; i++)
        if (scratch(size) != (int)(size / 2 % 100))
            return 1;
}
