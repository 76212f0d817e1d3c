#include <glib.h>
#include <string.h>

#define CASE __attribute__((noipa)) static int

typedef struct point {
    int x, y;
} Point;

static char *volatile kept;

CASE point(int x)
{
    Point *point = g_new0(Point, 1);
    point->x = x;
    int sum = point->x + point->y;
    g_free(point);
    return sum;
}

CASE slice(int x)
{
    Point *point = g_slice_new0(Point);
    point->y = x;
    int sum = point->x + point->y;
    g_slice_free(Point, point);
    return sum;
}

CASE stripped(const char *text)
{
    g_autofree char *copy = g_strdup(text);
    g_autofree char *label = g_strdup_printf("<%s>", copy ? g_strstrip(copy) : "none");
    return g_str_has_prefix(label, "<") ? (int)strlen(label) : -1;
}

CASE padded(const char *text, gsize length)
{
    g_autofree char *copy = g_strndup(text, length);
    int zeros = 0;
    for (gsize i = 0; i <= length; i++)
        zeros += !copy[i];
    return zeros;
}

CASE is_null(gsize size)
{
    g_autofree char *block = g_malloc(size);
    if (block)
        g_strlcpy(block, "text", size);
    return !block;
}

CASE squares(int count)
{
    int *items = NULL;
    for (int i = 0; i < count; i++) {
        items = g_renew(int, items, i + 1);
        items[i] = i * i;
    }
    int last = items[count - 1] - items[count / 2];
    g_free(items);
    return last;
}

CASE stolen(const char *text)
{
    g_autofree char *copy = g_strdup(text);
    kept = g_steal_pointer(&copy);
    return 1;
}

int main(int argc, char **argv)
{
    (void)argv;
    for (int i = 0; i < (argc > 1 ? 100 : 0); i++)
        if (point(i) != i || slice(i) != i || stripped(" ab ") != 4 || stripped(NULL) != 6 ||
            padded("ab", 5) != 4 || padded("abc", 2) != 1 || is_null(8) || !is_null(0) || squares(11) != 75)
            return 1;
    return argc > 2 && !(squares(3001) == 6750000 && stolen("kept") && point(1) && !strcmp(kept, "kept"));
}
