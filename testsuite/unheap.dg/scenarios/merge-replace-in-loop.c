/* Each iteration builds a new object from the last one, then frees the last one. */
#include "vec.h"
uint64_t scenario(uint64_t seed)
{
    int steps = 16 + (seed & 1);
#ifdef BY_HAND
    vec v = {unit(seed, 8), unit(seed, 16)};
    for (int i = 0; i < steps; i++)
        v = vec_scale(v, 1.25);
    return vec_dot(v, v);
#else
    vec *v = vec_new(unit(seed, 8), unit(seed, 16));
    for (int i = 0; i < steps; i++) {
        vec *scaled = vec_scale(v, 1.25);
        free(v);
        v = scaled;
    }
    double length = vec_dot(v, v);
    free(v);
    return length;
#endif
}

/* { dg-final { no-heap-call } } */
/* { dg-final { no-stack-slot } } */
