/* Each branch makes, uses and frees its own object. */
#include "vec.h"
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    if (seed % 16) {
        vec v = {unit(seed, 8), 1};
        return 1e6 * vec_dot(v, v);
    }
    vec v = {2, unit(seed, 16)};
    return 1e3 * vec_dot(v, v);
#else
    if (seed % 16) {
        vec *v = vec_new(unit(seed, 8), 1);
        double length = vec_dot(v, v);
        free(v);
        return 1e6 * length;
    }
    vec *v = vec_new(2, unit(seed, 16));
    double length = vec_dot(v, v);
    free(v);
    return 1e3 * length;
#endif
}
