/* A hook is replaced through its own name, by a store of another type. */
/* { dg-do run } */
/* { dg-additional-options "-Wno-strict-aliasing" } */
#include "support/outlives.h"

static size_t total;
static void count(char *block) { total += strlen(block); }
static void keep(char *block) { kept = block; }
static void (*hook)(char *) = count;

static NOINLINE void install(uintptr_t function) { *(uintptr_t *)&hook = function; }
static NOINLINE void run(char *block) { hook(block); }

CASE void leaves_it(void)
{
    char *block = calloc(1, 16); /* { dg-rewritten {stack} } */
    run(block);
    free(block);
}

CASE void replaces_it(uintptr_t function)
{
    char *block = hello();
    install(function);
    run(block);
    total++;
}

int main(void)
{
    leaves_it();
    replaces_it((uintptr_t)keep);
    check_hello(kept);
}
