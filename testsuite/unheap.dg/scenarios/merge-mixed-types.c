/* One pointer that is either of two struct types, each with its own method. */
#include "scenario.h"
typedef struct shape {
    unsigned (*area)(const struct shape *);
} shape;
typedef struct {
    shape base;
    unsigned side;
} square;
typedef struct {
    shape base;
    unsigned width, height, border;
} frame;
static unsigned square_area(const shape *s)
{
    return ((const square *)s)->side * ((const square *)s)->side;
}
static unsigned frame_area(const shape *s)
{
    const frame *f = (const frame *)s;
    return f->width * f->height - f->border;
}
#ifndef BY_HAND
static shape *shape_new(uint64_t seed)
{
    if (seed % 16) {
        square *s = malloc(sizeof *s);
        if (!s)
            out_of_memory();
        *s = (square){{square_area}, seed >> 56};
        return &s->base;
    }
    frame *f = malloc(sizeof *f);
    if (!f)
        out_of_memory();
    *f = (frame){{frame_area}, seed >> 56, 7, 2};
    return &f->base;
}
#endif
uint64_t scenario(uint64_t seed)
{
#ifdef BY_HAND
    if (seed % 16)
        return square_area(&(square){{square_area}, seed >> 56}.base);
    return frame_area(&(frame){{frame_area}, seed >> 56, 7, 2}.base);
#else
    shape *s = shape_new(seed);
    unsigned area = s->area(s);
    free(s);
    return area;
#endif
}

/* { dg-final { no-heap-call } } */
