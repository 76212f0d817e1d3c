/* GCC would fold each pair of functions, and keep the bounds, ranges or types of the first. */
/* { dg-do run } */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

char *kept;

struct small {
    char *items[2];
    long count;
};

struct large {
    char *items[8];
    long count;
};

static NOINLINE char **small_at(struct small *small, int index) { return &small->items[index]; }
static NOINLINE char **large_at(struct large *large, int index) { return &large->items[index]; }

NOINLINE void keep_fifth(int index)
{
    struct large large = {0};
    char *text = strdup("hello"); /* { dg-refused {stored in the global 'kept'} } */
    *large_at(&large, index) = text;
    kept = large.items[5];
}

__attribute__((noipa)) void note(unsigned long number) {}

static NOINLINE unsigned long fill(unsigned char *bytes, unsigned long count)
{
    unsigned long sum = 0;
    for (unsigned long i = 0; i < count; i++)
        sum += bytes[i] = i % 2;
    return sum;
}

#define SUM(name, most)                                                \
    unsigned long name(unsigned last)                                  \
    {                                                                  \
        if (last > most)                                               \
            return 0;                                                  \
        unsigned char *bytes = malloc(last + 1ul);                     \
        if (!bytes)                                                    \
            abort();                                                   \
        unsigned long sum = fill(bytes, last + 1ul);                   \
        note(sum), note(sum + 1), note(sum + 2), note(sum + bytes[0]); \
        free(bytes);                                                   \
        return sum;                                                    \
    }

SUM(short_sum, 15) /* { dg-rewritten {stack} } */
SUM(long_sum, 4000)

struct pair {
    char *key, *value, *note;
} pairs[3] = {{"key"}};

static void drop(char *text) { free(text); }
static void keep(char *text) { kept = text; }

struct hooks {
    void (*use)(char *), (*begin)(void), (*end)(void);
} hooks = {drop}, keeping = {keep};

NOINLINE void set_pair(struct pair *to, const struct pair *from) { *to = *from; }
NOINLINE void set_hooks(struct hooks *to, const struct hooks *from) { *to = *from; }

NOINLINE void use_hook(int replaces)
{
    char *text = strdup("hello");
    if (replaces)
        set_hooks(&hooks, &keeping);
    else
        set_hooks(&keeping, &keeping);
    hooks.use(text);
}

volatile int one = 1;

int main(void)
{
    struct small small = {0};
    *small_at(&small, one) = "x";
    keep_fifth(5 * one);
    assert(*small.items[1] == 'x' && !strcmp(kept, "hello"));
    free(kept);
    assert(short_sum(9 * one) == 5 && long_sum(2999 * one) == 1500);
    assert(short_sum(11 * one) == 6 && long_sum(3999 * one) == 2000);
    set_pair(&pairs[1], &pairs[0]);
    set_pair(&pairs[2], &pairs[1]);
    use_hook(one);
    assert(!strcmp(kept, "hello") && *pairs[2].key == 'k');
    free(kept);
}
