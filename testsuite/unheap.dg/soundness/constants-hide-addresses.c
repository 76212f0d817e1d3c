/* A constant leads to other objects by a number, or by what the linker puts beside it. */
/* { dg-do run } */
#include "support/outlives.h"

struct handler { void (*run)(char *); };
struct option { char **value; };
struct row { void (*run)(char *); uintptr_t where; };
union word { uintptr_t bits; char **slot; };

static size_t total;
static char *other;
static void keep(char *block) { kept = block; }
static void count(char *block) { total += strlen(block); }
static void peek(char *block) { total += *block; }

__attribute__((used, section("handlers"))) static const struct handler collected_handler = {keep};
__attribute__((used, section("options"))) static const struct option collected_option = {&kept};
extern const char __start_handlers[], __start_options[];
static const struct handler fallbacks[] = {{count}, {count}};
static void (*const plain[])(char *) = {count, peek};
static const struct row rows[] = {{count, (uintptr_t)&kept}, {count, (uintptr_t)&other}};

CASE void by_handler(int which)
{
    (which < 0 ? fallbacks : (const struct handler *)__start_handlers + which)->run(hello());
    total++;
}

CASE void by_option(int which) { *((const struct option *)__start_options)[which].value = hello(); }

NOINLINE void fetch(union word *word, const struct row *row) { word->bits = row->where; }

CASE void by_number(int which)
{
    union word word;
    fetch(&word, &rows[which]);
    *word.slot = hello();
}

CASE void by_plain_table(int which)
{
    char *block = calloc(1, 16); /* { dg-rewritten {stack} } */
    plain[which](block);
    free(block);
}

int main(void)
{
    by_handler(0);
    check_hello(kept);
    by_option(0);
    check_hello(kept);
    by_number(0);
    check_hello(kept);
    by_plain_table(1);
}
