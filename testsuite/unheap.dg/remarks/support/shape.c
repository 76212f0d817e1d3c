#include <stdio.h>
#include <stdlib.h>

struct vec { double x, y; };
struct node { struct node *next; double area, scale; };
struct node *cache;

__attribute__((noinline)) void remember(struct node *node)
{
    cache = node;
}

double area(int steps)
{
    struct vec *size = calloc(1, sizeof *size);
    char *label = malloc(64);
    struct node *node = calloc(1, sizeof *node);
    if (!size || !label || !node)
        abort();
    for (int i = 0; i < steps; i++)
        size->y += ++size->x;
    snprintf(label, 64, "%d steps", steps);
    puts(label);
    double result = node->area = size->x * size->y;
    remember(node);
    free(label);
    free(size);
    return result;
}
