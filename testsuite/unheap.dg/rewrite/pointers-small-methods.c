/* A block's small methods are inlined, and any other target is still called. */
#include "support/probe.h"

#define SHAPE(name) struct name { int (*area)(const struct name *); int side; }
SHAPE(shape);
SHAPE(solid);

static int square(const struct shape *shape) { return shape->side * shape->side * 1001; }
static int line(const struct shape *shape) { return shape->side * 1002; }
static int cube(const struct solid *solid) { return solid->side * solid->side * solid->side * 1003; }
static int plane(const struct solid *solid) { return solid->side * solid->side * 1004; }
static int rod(const struct solid *solid) { return solid->side * 1005; }

#define MEASURE(function, type, method)                                                                      \
    CASE int function(int which, void *given UNUSED)                                                         \
    {                                                                                                        \
        struct type *it = malloc(sizeof *it);                                                                \
        if (!it)                                                                                             \
            abort();                                                                                         \
        *it = (struct type){method, 2};                                                                      \
        int area = it->area(it);                                                                             \
        free(it);                                                                                            \
        return area;                                                                                         \
    }

MEASURE(two_methods, shape, which ? square : line)
MEASURE(three_methods, solid, which > 1 ? cube : which ? plane : rod)
MEASURE(unknown_method, shape, which ? square : (int (*)(const struct shape *))given)

static int stranger(const struct shape *shape) { return shape->side; }

int main(void)
{
    EXPECT(two_methods(1, NULL) == 4004 && two_methods(0, NULL) == 2004, 0);
    EXPECT(three_methods(2, NULL) == 8024 && three_methods(0, NULL) == 2010, 0);
    EXPECT(unknown_method(0, (void *)opaque((long)stranger)) == 2, 1);
    EXPECT(unknown_method(1, NULL) == 4004, 0);
}

/* { dg-final { scan-dump optimized {4004} two_methods } } */
/* { dg-final { scan-dump-not optimized {8024|1003} three_methods } } */
