/* Each function that reads a static number counts, in whatever order they are loaded, and as an argument too. */
/* { dg-do run } */
#include "support/outlives.h"

static uintptr_t saved;
union word { char *text; uintptr_t bits; };

NOINLINE int is_set(void) { return saved != 0; }

NOINLINE void exchange(union word *in, union word *out)
{
    if (in)
        saved = in->bits;
    if (out)
        out->bits = saved;
}

NOINLINE void make(int count)
{
    union word word = {hello()};
    exchange(&word, count > 5 ? &word : NULL);
}

static uintptr_t boxed;
struct box { uintptr_t bits; };

static NOINLINE void save(union word *word) { boxed = word->bits; }
static NOINLINE void make_boxed(void) { save(&(union word){hello()}); }
CASE char *unbox(struct box box) { return (char *)box.bits; }

CASE size_t twin(const char *text)
{
    char *copy = strdup(text); /* { dg-rewritten {stack} } */
    size_t length = strlen(copy);
    free(copy);
    return length;
}

int main(int count, char **arguments)
{
    union word word;
    make(count);
    assert(is_set() && twin("two") == 3);
    exchange(NULL, &word);
    check_hello(word.text);
    make_boxed();
    check_hello(unbox(*(struct box *)&boxed));
}
