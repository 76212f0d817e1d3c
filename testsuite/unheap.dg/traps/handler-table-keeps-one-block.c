/* Handlers pass a block among themselves through their table. In one table, the last of them keeps it. */
#include "../rewrite/support/probe.h"

struct step { int (*run)(const struct step *, char *); };

static int check(const struct step *step, char *block)
{
    int good = holds(block, 40, 1);
    return good + (int)opaque(step[1].run(step + 1, block));
}

static int drop(const struct step *step UNUSED, char *block) { free(block); return 0; }
static const struct step dropping[] = {{check}, {check}, {drop}};

struct stage { int (*enter)(const struct stage *, char *, int); };

static int pass(const struct stage *stage, char *block, int n) { return stage[1].enter(stage + 1, block, n) + 1; }
static int keep(const struct stage *stage UNUSED, char *block, int n) { published = block; return n; }
static const struct stage keeping[] = {{pass}, {pass}, {keep}};

CASE long dropped(size_t size, int first)
{
    char *block = malloc(size); /* { dg-rewritten {stack buffer} } */
    fill(block, size, 1);
    return opaque(dropping[first].run(dropping + first, block)) + 1;
}

CASE long kept(size_t size, int first)
{
    char *block = malloc(size); /* { dg-refused {'published'} } */
    fill(block, size, 1);
    return opaque(keeping[first].enter(keeping + first, block, 0)) + 1;
}

int main(void)
{
    CHECK(dropped(40, 0) == 3 && kept(40, 0) == 3);
    scribble();
    CHECK(holds(published, 40, 1));
    free(published);
}
