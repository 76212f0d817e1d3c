/* A guessed method may be another type's, or one that must not be called by name. */
/* { dg-options "-O2 -Wall" } */
#include <stdio.h>
#include <stdlib.h>

struct shape { long (*area)(struct shape *); };
struct square { struct shape base; long side; };
struct box { struct shape base; long width, height, depth; };
void *kept;

static long square_area(struct shape *shape) { return ((struct square *)shape)->side; }
static long box_area(struct shape *shape) { struct box *box = (struct box *)shape; return box->width * box->height * box->depth; }
__attribute__((noinline)) void square_init(struct square *square) { *square = (struct square){{square_area}, 2}; }
__attribute__((noinline)) void box_init(struct box *box) { *box = (struct box){{box_area}, 1, 2, 3}; }

long keep_a_square(void)
{
    struct square *square = malloc(sizeof *square);
    if (!square)
        abort();
    square_init(square);
    long area = square->base.area(&square->base);
    kept = square;
    return area;
}

struct number { int (*get)(struct number *); int value; };
__attribute__((warning("call it through the object"), optimize("O3"))) static int same(struct number *it) { return it->value; }
static int negated(struct number *it) { return -it->value; }

int get_a_number(int which)
{
    struct number *it = malloc(sizeof *it);
    if (!it)
        abort();
    *it = (struct number){which ? same : negated, 3};
    int value = it->get(it);
    free(it);
    return value;
}

long drop_a_square(void)
{
    struct square *square = malloc(sizeof *square); /* { dg-rewritten {stack} } */
    if (!square)
        abort();
    square_init(square);
    long area = square->base.area(&square->base);
    free(square);
    return area;
}

/* GCC would warn of each of these, were it inlined for a smaller block. */
#define OTHER_METHOD(name, work)                                                           \
    struct name { void (*run)(struct name *, int); };                                      \
    struct name##_large { struct name base; long gap; char bytes[64]; };                   \
    static void name##_idle(struct name *it, int count) { kept = NULL; }                   \
    static void name##_work(struct name *it, int count)                                    \
    {                                                                                      \
        char *bytes = ((struct name##_large *)it)->bytes;                                  \
        work;                                                                              \
    }                                                                                      \
    __attribute__((noinline)) void name##_init(struct name *it) { it->run = name##_idle; } \
    void name##_init_large(struct name##_large *it) { it->base.run = name##_work; }        \
    void name##_use(void)                                                                  \
    {                                                                                      \
        struct name *it = malloc(sizeof *it);                                              \
        if (!it)                                                                           \
            abort();                                                                       \
        name##_init(it);                                                                   \
        it->run(it, 32);                                                                   \
        kept = it;                                                                         \
    }

OTHER_METHOD(stores, (bytes[0] = 1, bytes[1] = 2, bytes[2] = 3, bytes[3] = 4))
OTHER_METHOD(loops, for (int i = 0; i < count; i++) bytes[i] = 0)
OTHER_METHOD(calls, sprintf(bytes, "%d", count))
