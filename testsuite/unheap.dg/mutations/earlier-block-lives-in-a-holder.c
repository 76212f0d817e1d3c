/* No variable names the last turn's block, but another block still holds it. */
/* { dg-do run } */
#include <stdlib.h>

static volatile int turns = 4;

int main(void)
{
    int count = turns;
    int **rows = malloc(8 * sizeof *rows);
    for (int i = 0; i < count; i++) {
        rows[i] = malloc(4 * sizeof **rows);
        rows[i][turns - 1] = i;
    }
    for (int i = 0; i < count; i++) {
        if (rows[i][turns - 1] != i)
            abort();
        free(rows[i]);
    }
    free(rows);
    return 0;
}
