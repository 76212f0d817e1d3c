/* Edit distance with one scratch row, whose size is known only at run time. */
#include "scenario.h"
uint64_t scenario(uint64_t seed)
{
    const char *a = words[seed & 7], *b = "on";
    size_t n = strlen(a);
#ifdef BY_HAND
    unsigned small[64], *row = n < 64 ? small : malloc((n + 1) * sizeof *row);
#else
    unsigned *row = malloc((n + 1) * sizeof *row);
#endif
    if (!row)
        out_of_memory();
    for (size_t j = 0; j <= n; j++)
        row[j] = j;
    for (; *b; b++)
        for (unsigned j = 1, diagonal = row[0]++; j <= n; j++) {
            unsigned best = diagonal + (a[j - 1] != *b);
            diagonal = row[j];
            if (row[j] + 1 < best)
                best = row[j] + 1;
            row[j] = row[j - 1] + 1 < best ? row[j - 1] + 1 : best;
        }
    unsigned distance = row[n];
#ifdef BY_HAND
    if (row != small)
#endif
        free(row);
    return distance;
}
