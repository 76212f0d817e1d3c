/* A 2-D vector, both as a heap object and as a value. */
#include "scenario.h"
typedef struct {
    double x, y;
} vec;
#ifdef BY_HAND
static vec vec_add(vec a, vec b)
{
    return (vec){a.x + b.x, a.y + b.y};
}
static vec vec_scale(vec a, double k)
{
    return (vec){a.x * k, a.y * k};
}
static double vec_dot(vec a, vec b)
{
    return a.x * b.x + a.y * b.y;
}
#else
static vec *vec_new(double x, double y)
{
    vec *v = malloc(sizeof *v);
    if (!v)
        out_of_memory();
    v->x = x;
    v->y = y;
    return v;
}
static vec *vec_add(const vec *a, const vec *b)
{
    return vec_new(a->x + b->x, a->y + b->y);
}
static vec *vec_scale(const vec *a, double k)
{
    return vec_new(a->x * k, a->y * k);
}
static double vec_dot(const vec *a, const vec *b)
{
    return a->x * b->x + a->y * b->y;
}
#endif
