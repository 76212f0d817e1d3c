/* Bytes that change their sign, or pass through a helper, still replace a hook. */
/* { dg-do run } */
#include "support/outlives.h"

static NOINLINE void look(char *text) { assert(*text); }
static NOINLINE void keep(char *text) { kept = text; }
static void (*hook)(char *) = look;

static NOINLINE void put(char *to, int byte) { *to = byte; }

#define REPLACER(name, store) \
    CASE void name(size_t count) \
    { \
        void (*other)(char *) = keep; \
        const unsigned char *from = (void *)&other; \
        char *text = hello(); \
        for (size_t i = 0; i < count; i++) \
            store; \
        hook(text); \
        if (!kept) \
            free(text); \
    }

static NOINLINE void copy_byte(char *to, const unsigned char *from) { *to = *from; }

REPLACER(by_a_cast, copy_byte((char *)&hook + i, from + i))
REPLACER(by_a_helper, put((char *)&hook + i, from[i]))

CASE void unchanged(void)
{
    char *text = hello(); /* { dg-rewritten {stack} } */
    hook(text);
    if (!kept)
        free(text);
}

int main(void)
{
    unchanged();
    by_a_cast(sizeof hook);
    check_hello(kept);
    hook = look;
    kept = NULL;
    by_a_helper(sizeof hook);
    check_hello(kept);
}
