/* qsort's comparison replaces a cached key in the elements, from beneath the C library's frames. */
#include "../rewrite/support/probe.h"

struct name { char *text, *folded; };

static const char *folded(struct name *name)
{
    free(name->folded);
    name->folded = strdup(name->text);
    name->folded[0] |= 0x20;
    return name->folded;
}

static int compare(const void *a, const void *b)
{
    struct name *x = *(struct name *const *)a, *y = *(struct name *const *)b;
    return x == y ? 0 : strcmp(folded(x), folded(y));
}

CASE void sort(char *a, char *b, char *c)
{
    struct name names[3] = {{a, strdup(a)}, {b, strdup(b)}, {c, strdup(c)}}; /* { dg-refused {'compare' is through a function pointer} } */
    struct name *order[3] = {names, names + 1, names + 2};
    qsort(order, 3, sizeof *order, compare);
    scribble();
    CHECK(!strcmp(order[0]->folded, "ash") && !strcmp(order[2]->folded, "oak"));
    for (int i = 0; i < 3; i++)
        free(order[i]->folded);
}

static int compare_folded(const void *a, const void *b)
{
    return strcmp((*(struct name *const *)a)->folded, (*(struct name *const *)b)->folded);
}

CASE void sort_as_it_is(char *a, char *b)
{
    struct name names[2] = {{a, strdup(a)}, {b, strdup(b)}}; /* { dg-rewritten {uses a stack} } */
    struct name *order[2] = {names, names + 1};
    qsort(order, 2, sizeof *order, compare_folded);
    CHECK(!strcmp(order[0]->folded, "ash"));
    free(order[0]->folded);
    free(order[1]->folded);
}

int main(void)
{
    sort_as_it_is("oak", "ash");
    sort("Oak", "ash", "Elm");
}
