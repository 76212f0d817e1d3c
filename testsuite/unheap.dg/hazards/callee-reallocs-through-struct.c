/* The callee reallocates a buffer that it finds in a field, so the pointer
   freed at the end is not the one that was allocated. */
#include "hazard.h"

struct vec {
    int *data;
    size_t len, cap;
};

static NOINLINE void push(struct vec *v, int x)
{
    if (v->len == v->cap)
        v->data = realloc(v->data, (v->cap *= 2) * sizeof(int));
    v->data[v->len++] = x;
}

static NOINLINE void run(int n)
{
    struct vec v = {malloc(4 * sizeof(int)), 0, 4};
    for (int i = 0; i < n; i++)
        push(&v, i * i);
    for (int i = 0; i < n; i++)
        CHECK(v.data[i] == i * i);
    free(v.data);
}

int main(void)
{
    scribble();
    run(opaque(4));
    run(opaque(5));
    run(opaque(3000));
}
