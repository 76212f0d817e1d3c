/* GCC writes a field that only gave an address into an access, and takes a union's member out of one. */
/* { dg-do run } */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

struct table {
    struct {
        int *number;
    } cells[4];
};

struct named {
    char *text;
};

char *kept;

NOINLINE void put(struct table *table, int index, char *text)
{
    char **slot = (char **)&table->cells[index].number;
    *slot = text;
}

NOINLINE void publish(struct named *named) { kept = named->text; }

__attribute__((noipa)) void keep_by_field(int index)
{
    char *text = strdup("field");                  /* { dg-refused {'kept'} } */
    void *table = calloc(1, sizeof(struct table)); /* { dg-rewritten {stack} } */
    put(table, index, text);
    publish(table);
    free(table);
}

struct words {
    unsigned long first, second, third;
};

union box {
    char *texts[3];
    struct words words;
} kept_box;

struct shelf {
    union box boxes[4];
};

int fills;

static NOINLINE void remember(struct words words) { kept_box.words.first = words.first; }
static NOINLINE void pass_box(union box box) { remember(box.words); }
NOINLINE void publish_box(struct shelf *shelf, int index) { pass_box(shelf->boxes[index]); }
NOINLINE void fill(char **slot, char *text) { *slot = text, fills++; }

__attribute__((noipa)) void keep_by_union(int index)
{
    char *text = strdup("union"); /* { dg-refused {'kept_box'} } */
    struct shelf *shelf = calloc(1, sizeof *shelf);
    fill(&shelf->boxes[index].texts[0], text);
    publish_box(shelf, index);
    free(shelf);
}

int main(void)
{
    keep_by_field(0);
    keep_by_union(1);
    assert(!strcmp(kept, "field") && !strcmp(kept_box.texts[0], "union"));
    free(kept);
    free(kept_box.texts[0]);
}
