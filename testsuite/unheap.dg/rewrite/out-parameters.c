/* A block stored through an out-parameter belongs to whoever owns the pointer's home. */
#include "support/probe.h"

static NOINLINE int make_squares(int count, int **squares)
{
    *squares = malloc(count * sizeof **squares);
    if (!*squares)
        return -1;
    for (int i = 0; i < count; i++)
        (*squares)[i] = i * i;
    return 0;
}

static NOINLINE int forward(int count, int **squares)
{
    return count > 0 ? make_squares(count, squares) : -1;
}

CASE int into_local(int count)
{
    int *squares;
    if (forward(count, &squares) != 0)
        return -1;
    int last = squares[count - 1];
    free(squares);
    return last;
}

int *table;

CASE int into_global(int count)
{
    return forward(count, &table);
}

CASE int into_unknown(int count, int **squares)
{
    return forward(count, squares);
}

int main(void)
{
    EXPECT(into_local(10) == 81, 0);
    EXPECT(into_local(0) == -1, 0);
    EXPECT(into_local(5001) == 25000000, 1);
    EXPECT(into_global(4) == 0 && (scribble(), published = table, table[3] == 9), 1);
    EXPECT(into_unknown(4, &table) == 0 && (scribble(), published = table, table[3] == 9), 1);
}
