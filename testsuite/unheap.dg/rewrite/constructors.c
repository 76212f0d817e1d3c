/* A fresh block that a callee returns lives in the caller's frame. */
#include "support/probe.h"

struct vec { double x, y; };

static struct vec *vec_new(double x, double y)
{
    struct vec *v = malloc(sizeof *v);
    if (!v) {
        perror("vec_new");
        exit(2);
    }
    v->x = x;
    v->y = y;
    return v;
}

static struct vec *vec_add(const struct vec *a, const struct vec *b)
{
    return vec_new(a->x + b->x, a->y + b->y);
}

CASE double walk(int steps)
{
    struct vec *at = vec_new(0, 0), *step = vec_new(1, 2);
    while (steps--) {
        struct vec *next = vec_add(at, step);
        free(at);
        at = next;
    }
    double result = at->x * 100 + at->y;
    free(step);
    free(at);
    return result;
}

static NOINLINE char *joined(const char *left, const char *right)
{
    char *text = malloc(strlen(left) + strlen(right) + 2);
    if (text)
        sprintf(text, "%s/%s", left, right);
    return text;
}

static NOINLINE size_t consume(char *text)
{
    size_t length = strlen(text);
    free(text);
    return length;
}

CASE size_t callee_takes_ownership(const char *name)
{
    char *folder = joined("usr", "share");
    if (!folder)
        abort();
    char *path = joined(folder, name);
    if (!path)
        abort();
    return consume(folder) * 100 + consume(path);
}

CASE char *passed_further_up(const char *name)
{
    return joined("etc", name);
}

int main(void)
{
    EXPECT(walk(7) == 714, 0);
    EXPECT(callee_takes_ownership("doc") == 913, 0);
    EXPECT((published = passed_further_up("hosts"), scribble(), strcmp(published, "etc/hosts") == 0), 1);
}

/* { dg-final { no-heap-call walk } } */
/* { dg-final { no-stack-slot walk } } */
