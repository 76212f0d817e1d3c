/* A block goes through a constant table of handlers, or a table of methods, unless some entry keeps it. */
#include "support/probe.h"

static int measure(char *text) { int length = (int)strlen(text); free(text); return length; }
static int first(char *text) { int letter = *text; free(text); return letter; }
static int keep(char *text) { published = text; return 0; }

static int (*const handlers[])(char *) = {measure, first};
static const struct { const char *name; int (*run)(char *); } keepers[] = {{"measure", measure}, {"keep", keep}};

CASE int handle(const char *text, int which) { return opaque(handlers[which](strdup(text))) > 4; }
CASE int handle_or_keep(const char *text, int which) { return keepers[which].run(strdup(text)) > 4; }

struct shape { const struct methods *methods; int side; };
struct methods { int (*area)(const struct shape *); void (*destroy)(struct shape *); };

static int square_area(const struct shape *shape) { return shape->side * shape->side; }
static int line_area(const struct shape *shape UNUSED) { return 0; }
static void shape_free(struct shape *shape) { free(shape); }
static void shape_keep(struct shape *shape) { published = shape; }

static const struct methods square = {square_area, shape_free}, line = {line_area, shape_free};

static NOINLINE struct shape *shape_new(const struct methods *methods, int side)
{
    struct shape *shape = malloc(sizeof *shape);
    if (!shape)
        abort();
    *shape = (struct shape){methods, side};
    return shape;
}

static NOINLINE int use_up(struct shape *shape)
{
    int area = shape->methods->area(shape);
    shape->methods->destroy(shape);
    return area;
}

CASE int known_class(int is_square) { return use_up(shape_new(is_square ? &square : &line, 3)); }
CASE int given_class(const struct methods *methods) { return use_up(shape_new(methods, 3)); }

int main(void)
{
    EXPECT(handle("word", 0) == 0 && handle("word", 1) == 1, 0);
    EXPECT(handle_or_keep("word", 1) == 0 && (scribble(), !strcmp(published, "word")), 1);
    EXPECT(known_class(1) == 9 && known_class(0) == 0, 0);
    struct methods kept = {square_area, (void (*)(struct shape *))opaque((long)shape_keep)};
    EXPECT(given_class(&kept) == 9 && (scribble(), ((struct shape *)published)->side == 3), 1);
}
