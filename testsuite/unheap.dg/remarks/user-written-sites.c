/* A remark names the call of the wrapper that the user wrote, whether or not it is inlined. */
/* { dg-additional-options "-fplugin-arg-unheap-remarks" } */
#include <stdio.h>
#include <stdlib.h>

struct vec { long x, y; };
struct vec *origin;

static void *xmalloc(size_t size)
{
    void *block = malloc(size);
    if (!block)
        abort();
    return block;
}

static struct vec *vec_new(long x)
{
    struct vec *v = xmalloc(sizeof *v);
    v->x = v->y = x;
    return v;
}

static __attribute__((noinline)) char *line_new(size_t size)
{
    char *line = xmalloc(size); /* { dg-optimized {uses its caller's stack buffer where there is one} } */
    line[0] = '\0';
    return line;
}

long use(int steps)
{
    struct vec *v = vec_new(1); /* { dg-optimized {'struct vec' (16 bytes) is NoEscape: replaced by 2 scalars} } */
    origin = vec_new(0); /* { dg-missed {'struct vec' (16 bytes) is GlobalEscape} } */
    char *label = xmalloc(32); /* { dg-optimized {'char[32]' is ArgEscape: moved to the stack} } */
    char *line = line_new(steps); /* { dg-optimized {uses a stack buffer} } */
    for (int i = 0; i < steps; i++)
        v->y += ++v->x;
    snprintf(label, 32, "%ld", v->y);
    snprintf(line, steps, "%s!", label);
    long result = v->y + puts(line);
    free(line);
    free(label);
    free(v);
    return result;
}
