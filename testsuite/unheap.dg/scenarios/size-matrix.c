/* A header that owns an array; its dimensions are known only at run time. */
#include "scenario.h"
typedef struct {
    size_t order;
    double *cells;
} matrix;
static NOINLINE double fill_and_trace(matrix *m, uint64_t seed)
{
    double trace = 0;
    for (size_t i = 0; i < m->order * m->order; i++)
        m->cells[i] = unit(seed, i);
    for (size_t i = 0; i < m->order; i++)
        trace += m->cells[i * m->order + i];
    return trace;
}
matrix *matrix_new(size_t order)
{
    matrix *m = malloc(sizeof *m);
    if (!m)
        return NULL;
    m->order = order;
    if (!(m->cells = malloc(order * order * sizeof *m->cells))) {
        free(m);
        return NULL;
    }
    return m;
}
void matrix_free(matrix *m)
{
    if (m)
        free(m->cells);
    free(m);
}
uint64_t scenario(uint64_t seed)
{
    size_t order = strlen(words[0]) - 2 + (seed % 16 == 0);
#ifdef BY_HAND
    double small[32];
    matrix m = {order, order * order <= 32 ? small : malloc(order * order * sizeof *small)};
    if (!m.cells)
        return 0;
    double trace = fill_and_trace(&m, seed);
    if (m.cells != small)
        free(m.cells);
#else
    matrix *m = matrix_new(order);
    if (!m)
        return 0;
    double trace = fill_and_trace(m, seed);
    matrix_free(m);
#endif
    return 1e6 * trace;
}
