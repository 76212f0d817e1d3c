/* getline passes the caller's buffer to realloc when the line does not fit. */
#include "hazard.h"

static NOINLINE void read_line(FILE *f)
{
    size_t cap = 16;
    char *line = malloc(cap);
    CHECK(getline(&line, &cap, f) == 500 && line[0] == 'x' && line[499] == 'x');
    free(line);
}

int main(void)
{
    static char text[500];
    memset(text, 'x', sizeof text);
    FILE *f = fmemopen(text, sizeof text, "r");
    scribble();
    read_line(f);
    fclose(f);
}
