/* GCC turns a tail recursion into a loop that keeps the static chain, though the call passes another. */
/* { dg-do run } */
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))

/* The C library's free takes a block of a pool for one of its own. */
static __attribute__((noipa)) int is_on_stack(const void *block)
{
    return (size_t)block - (size_t)__builtin_frame_address(0) + (1 << 20) < 2 << 20;
}

static char *kept;
static volatile int noise;

static void fill(char **out, int again);

/* Too large for early inlining, so the recursion becomes direct only later. */
static void fill_global(int again)
{
    noise++, noise++, noise++, noise++, noise++, noise++, noise++, noise++;
    noise++, noise++, noise++, noise++, noise++, noise++, noise++, noise++;
    fill(&kept, again - 1);
}

static NOINLINE void fill(char **out, int again)
{
    *out = malloc(32); /* { dg-rewritten {caller's stack} } */
    if (!*out)
        abort();
    strcpy(*out, "text");
    if (again)
        fill_global(again);
}

__attribute__((noipa)) size_t owner(int again)
{
    char *text;
    fill(&text, again);
    size_t length = strlen(text);
    free(text);
    return length;
}

static NOINLINE void fill_once(char **out)
{
    *out = malloc(32); /* { dg-rewritten {caller's stack} } */
    if (!*out)
        abort();
    strcpy(*out, "text");
}

int main(void)
{
    char *text;
    fill_once(&text);
    if (strlen(text) != 4)
        abort();
    free(text);
    if (owner(1) != 4 || is_on_stack(kept))
        abort();
    free(kept);
    return 0;
}
