/* With -fno-strict-aliasing, a hook is replaced through a char ** that a global holds. */
/* { dg-do run } */
/* { dg-additional-options "-fno-strict-aliasing" } */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
void *(*alloc_hook)(size_t) = malloc;
void (*free_hook)(void *) = free;
static void *deferred;
static void defer(void *p) { deferred = p; }
char **volatile slot = (char **)&free_hook;
static volatile size_t n = 8;
__attribute__((noinline)) int work(void)
{
    char *p = alloc_hook(n); /* { dg-refused {hook} } */
    strcpy(p, "abc");
    *slot = (char *)defer;
    int r = strlen(p);
    free_hook(p);
    return r;
}
__attribute__((noipa)) int twin(void)
{
    char *p = alloc_hook(n); /* { dg-rewritten {stack buffer} } */
    strcpy(p, "abc");
    int r = strlen(p);
    free_hook(p);
    return r;
}
int main(void) { twin(); int r = work(); printf("%s\n", realloc(deferred, 4096) ? "ok" : "null"); return r != 3; }
