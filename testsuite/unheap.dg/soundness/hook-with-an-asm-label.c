/* A hook is replaced through a second declaration of its symbol. */
/* { dg-do run } */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define NOINLINE __attribute__((noinline))

char *kept;
volatile int calls;

static void drop(char *text) { free(text); }
static void keep(char *text) { kept = text; }

void (*hook)(char *) = drop, (*other_hook)(char *) = drop;
extern void (*same_hook)(char *) __asm__("hook");

NOINLINE void replace(void) { same_hook = keep; }
NOINLINE void fire(char *text) { hook(text); }

__attribute__((noipa)) void lose(void)
{
    char *text = strdup("hello"); /* { dg-refused {stays on the heap} } */
    replace();
    fire(text);
    calls++;
}

__attribute__((noipa)) void discard(const char *name)
{
    other_hook(strdup(name)); /* { dg-rewritten {stack} } */
    calls++;
}

int main(void)
{
    lose();
    discard("name");
    assert(!strcmp(kept, "hello"));
    free(kept);
}
