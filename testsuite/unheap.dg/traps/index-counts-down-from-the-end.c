/* Offsets that are negative, that wrap, or that run on from one member into the next still find the pointer. */
#include "../rewrite/support/probe.h"

struct frame { char *saved[2]; char *last[1]; };

static NOINLINE void keep_from_end(char **end, size_t back)
{
    published = end[-back];
}

CASE void negative(const char *text, size_t back)
{
    char *stack[3] = {strdup(text), NULL, NULL}; /* { dg-refused {in the global 'published'} } */
    keep_from_end(stack + 3, back);
}

CASE void wrapping(const char *text, unsigned index)
{
    char *stack[3] = {strdup(text), NULL, NULL}; /* { dg-refused {in the global 'published'} } */
    keep_from_end(&stack[index + 3u], 1);
}

CASE void middle_of_rows(const char *text, int row, int column)
{
    char *grid[3][3] = {{NULL}};
    char *(*centre)[3] = grid + 2;
    grid[0][1] = strdup(text); /* { dg-refused {in the global 'published'} } */
    published = centre[row][column];
}

CASE void trailing_array(const char *text, int index)
{
    struct frame *f = calloc(1, sizeof *f + 4 * sizeof(char *)); /* { dg-rewritten {moved to the stack} } */
    f->last[index] = strdup(text); /* { dg-refused {in the global 'published'} } */
    keep_from_end((char **)f + 6, 1);
    free(f);
}

CASE void walked_backwards(const char *text)
{
    char *stack[8] = {strdup(text)}, **at = stack + 7; /* { dg-refused {in the global 'published'} } */
    while (!*at)
        at--;
    published = *at;
}

static void receive(void)
{
    scribble();
    CHECK(!strcmp(published, "data"));
    free(published);
}

int main(void)
{
    negative("data", 3), receive();
    wrapping("data", -2u), receive();
    middle_of_rows("data", -2, 1), receive();
    trailing_array("data", 3), receive();
    walked_backwards("data"), receive();
}
