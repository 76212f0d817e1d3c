/* What the C library writes may be a hook. */
/* { dg-do run } */
#include "support/outlives.h"
#include <stdio.h>
#include <wchar.h>

static size_t total;
static void count(char *block) { total += strlen(block); }
static void keep(char *block) { kept = block; }
static struct hooks { void (*see)(char *); } hooks = {count};
static NOINLINE void run(char *block) { hooks.see(block); }

CASE void leaves_it(const char *text)
{
    int number = 0;
    char *block = calloc(1, 16); /* { dg-rewritten {stack} } */
    sscanf(text, "%d", &number);
    run(block);
    free(block);
}

#define REPLACE(name, parameter, statement) \
    CASE void name(parameter)               \
    {                                       \
        char *block = hello();              \
        statement;                          \
        run(block);                         \
        total++;                            \
    }

REPLACE(by_scanf, const char *text, sscanf(text, "%p", (void **)&hooks.see))
REPLACE(by_wide_copy, const void *from, wmemcpy((wchar_t *)&hooks, from, sizeof hooks / sizeof(wchar_t)))
REPLACE(by_file, FILE *file, assert(fread(&hooks, sizeof hooks, 1, file) == 1))

static CASE void check_and_restore(void)
{
    check_hello(kept);
    hooks.see = count;
}

int main(void)
{
    struct hooks other = {keep};
    char text[32];
    FILE *file = tmpfile();
    sprintf(text, "%p", (void *)keep);
    fwrite(&other, sizeof other, 1, file);
    rewind(file);
    leaves_it("1");
    by_scanf(text);
    check_and_restore();
    by_wide_copy(&other);
    check_and_restore();
    by_file(file);
    check_and_restore();
}
