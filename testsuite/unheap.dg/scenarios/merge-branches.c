/* One pointer that is either of two allocations. */
#include "vec.h"
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    vec v = seed % 16 ? (vec){unit(seed, 8), 1} : (vec){2, unit(seed, 16)};
    return 1e6 * vec_dot(v, v);
#else
    vec *v = seed % 16 ? vec_new(unit(seed, 8), 1) : vec_new(2, unit(seed, 16));
    double length = vec_dot(v, v);
    free(v);
    return 1e6 * length;
#endif
}

/* { dg-final { no-heap-call } } */
/* { dg-final { no-stack-slot } } */
