/* A function reaches a pointer as bytes, where no guess expects it. */
/* Each access must stay in its function. */
/* { dg-additional-options "-fno-ipa-icf -fno-ipa-sra" } */
#include "support/probe.h"

struct action { void (*run)(char *); };
struct parcel { void (*content)(char *); };

static void drop(char *text) { free(text); }
static void keep(char *text) { published = text; }

static NOINLINE void act(const struct action *action, char *text) { action->run(text); }

static NOINLINE void copy_bytes(void *to, const void *from, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((char *)to)[i] = ((const char *)from)[i];
}

CASE void expected(const char *text)
{
    act(&(struct action){drop}, strdup(text));
}

CASE void unexpected(const char *text, size_t size)
{
    struct action action = {drop};
    struct parcel parcel = {keep};
    copy_bytes(&action, &parcel, size);
    act(&action, strdup(text)); /* { dg-refused {that pointer may also hold 'keep'} } */
}

int main(void)
{
    EXPECT((expected("word"), 1), 0);
    EXPECT((unexpected("word", sizeof(struct action)), scribble(), !strcmp(published, "word")), 1);
}
