/* After a move has failed, the handler finds what it would have found had the first allocation failed. */
#include "../rewrite/support/probe.h"

#include <setjmp.h>
#include <unistd.h>

enum { NO_MEMORY = 1, OTHER_ERROR };
static jmp_buf recovered;
static long outside;

#define FINISH(p)                                                                                            \
    if (key == 2)                                                                                            \
        published = p;                                                                                       \
    else                                                                                                     \
        (outside = *p), free(p)

CASE void by_pointer(int key, int error)
{
    long *p = malloc(sizeof *p); /* { dg-refused {partial=always} } */
    if (!p | error)
        longjmp(recovered, p ? OTHER_ERROR : NO_MEMORY);
    *p = key;
    FINISH(p);
}

CASE void by_flag(int key, int error)
{
    long *p = malloc(sizeof *p); /* { dg-refused {partial=always} } */
    _Bool failed = !p;
    if (failed | (error != 0))
        longjmp(recovered, OTHER_ERROR - failed);
    *p = key;
    FINISH(p);
}

CASE void stores_elsewhere(int key, int inside)
{
    long *p = calloc(2, sizeof *p); /* { dg-refused {in the global 'published'} } */
    if (!p)
        longjmp(recovered, NO_MEMORY);
    *(inside ? p : &outside) = 1;
    FINISH(p);
}

CASE void ends_by_pointer(int key, const int *error)
{
    long *p = malloc(sizeof *p); /* { dg-rewritten {only where it escapes} } */
    if (!p || error)
        _exit(p ? *error : 0);
    *p = key;
    FINISH(p);
}

static void finds_no_memory(void (*work)(int, int))
{
    heap_fail_after(0);
    switch (setjmp(recovered)) {
    case 0:
        work(2, 0);
        abort();
    case OTHER_ERROR:
        abort();
    }
    heap_fail_after(-1);
    CHECK(outside == 0);
}

int main(void)
{
    finds_no_memory(by_pointer);
    finds_no_memory(by_flag);
    finds_no_memory(stores_elsewhere);
    heap_fail_after(0);
    ends_by_pointer(2, NULL);
    abort();
}
