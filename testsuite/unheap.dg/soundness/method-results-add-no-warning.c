/* Another type's method may return what the caller would be wrong to use. */
/* { dg-options "-O2 -Wall -Wnull-dereference" } */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct source;
struct methods { int (*size)(const struct source *); const char *(*name)(const struct source *); };
struct source { const struct methods *methods; int size; };
extern int counts[10];

static int stream_size(const struct source *it) { return -1; }
static int file_size(const struct source *it) { return it->size; }
static const char *stream_name(const struct source *it) { return NULL; }
static const char *file_name(const struct source *it) { return it->size ? "full" : "empty"; }
const struct methods stream = {stream_size, stream_name}, file = {file_size, file_name};

#define ASK(question)                        \
    struct source *it = malloc(sizeof *it);  \
    if (!it)                                 \
        abort();                             \
    *it = (struct source){methods, bytes};   \
    __auto_type answer = it->methods->question(it); \
    free(it)

void clear(const struct methods *methods, int bytes, char *to)
{
    ASK(size);
    memset(to, 0, answer);
    if (answer < 0)
        puts("unknown");
}

void *reserve(const struct methods *methods, int bytes)
{
    ASK(size);
    void *room = malloc(answer);
    if (answer > 10)
        puts("large");
    return room;
}

void tally(const struct methods *methods, int bytes)
{
    ASK(size);
    counts[answer]++;
    if (answer > 5)
        puts("large");
}

int initial(const struct methods *methods, int bytes)
{
    ASK(name);
    return *answer;
}

int of_a_file(int bytes)
{
    struct source *it = malloc(sizeof *it); /* { dg-rewritten {stack} } */
    if (!it)
        abort();
    *it = (struct source){bytes & 1 ? &file : &stream, bytes};
    int size = it->methods->size(it);
    free(it);
    return size;
}

/* One field holds methods of several types, and not every result fits a register. */
typedef float wide __attribute__((vector_size(32)));
struct any { void (*method)(void); int value; };
static int any_value(const struct any *it) { return it->value; }
void any_init(struct any *it) { it->method = (void (*)(void))any_value; }

#pragma GCC diagnostic ignored "-Wpsabi"
wide wide_result;
void of_another_type(const struct any *model)
{
    struct any *it = malloc(sizeof *it);
    if (!it)
        abort();
    *it = *model;
    wide_result = ((wide (*)(const struct any *))it->method)(it);
    free(it);
}
