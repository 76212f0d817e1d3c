/* A recursion through a pointer enters the original, which forwards to the clone. A second copy of the argument at
   each level would overflow the stack. */
/* { dg-do run } */
#include <stdlib.h>

struct env {
    long v[128];
};

struct text {
    char *s;
    long n, cap;
};

static struct text eval(struct env e, int depth);
struct text (*volatile dispatch)(struct env, int) = eval;

__attribute__((noinline)) static struct text eval(struct env e, int depth)
{
    char *s = malloc(16);
    if (!s)
        abort();
    e.v[depth & 127]++;
    s[0] = e.v[0];
    if (depth) {
        struct text t = dispatch(e, depth - 1);
        s[0] = t.s[0];
        free(t.s);
    }
    return (struct text){s, 1};
}

int main(void)
{
    struct env e = {{0}};
    struct text t = eval(e, 6000); /* { dg-rewritten {stack buffer} } */
    int r = t.s[0];
    free(t.s);
    return r != 47;
}
