/* Four short-lived vectors in straight-line code. */
#include "vec.h"
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    vec a = {unit(seed, 0), unit(seed, 8)}, b = {unit(seed, 16), unit(seed, 24)},
        c = {unit(seed, 32), unit(seed, 40)};
    return 1e6 * vec_dot(vec_add(a, b), c);
#else
    vec *a = vec_new(unit(seed, 0), unit(seed, 8));
    vec *b = vec_new(unit(seed, 16), unit(seed, 24));
    vec *c = vec_new(unit(seed, 32), unit(seed, 40));
    vec *sum = vec_add(a, b);
    double dot = vec_dot(sum, c);
    free(a), free(b), free(c), free(sum);
    return 1e6 * dot;
#endif
}
