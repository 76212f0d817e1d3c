/* One accumulator updated in place, and one temporary per iteration. */
#include "vec.h"
uint64_t scenario(uint64_t seed)
{
    int steps = 8 + (seed & 7);
#ifdef BY_HAND
    vec total = {0, 0};
    for (int i = 0; i < steps; i++)
        total = vec_add(total, (vec){unit(seed, i), unit(seed, i + 9)});
    return 1e3 * vec_dot(total, total);
#else
    vec *total = vec_new(0, 0);
    for (int i = 0; i < steps; i++) {
        vec *step = vec_new(unit(seed, i), unit(seed, i + 9));
        total->x += step->x;
        total->y += step->y;
        free(step);
    }
    double length = vec_dot(total, total);
    free(total);
    return 1e3 * length;
#endif
}
