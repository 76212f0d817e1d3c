/* A hook that is back to its initial value says nothing of a copy that was read before. */
/* { dg-do run } */
#include "support/outlives.h"

static void ignore(char *text) { (void)text; }
void (*hook)(char *) = ignore;
int calls;

static void once(char *text)
{
    hook = ignore;
    kept = text;
}

NOINLINE void work(int wanted)
{
    void (*handler)(char *) = hook;
    handler(NULL);
    calls++;
    if (!wanted)
        return;
    char *text = malloc(16); /* { dg-rewritten {stack} } */
    handler(strcpy(text, "hello"));
    if (!kept)
        free(text);
    calls++;
}

int main(int count, char **arguments)
{
    hook = once;
    work(count);
    check_hello(kept);
}
