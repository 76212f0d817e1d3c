/* A handler that prints the program's data must not run after that data has gone. */
#include "../rewrite/support/probe.h"

#include <sys/wait.h>
#include <unistd.h>

static char *path;

static NOINLINE _Noreturn void die(void)
{
    _exit(strcmp(path, "a path that is long enough") != 0);
}

#define WORK(function, handler, before, after)                                                               \
    CASE long function(int key)                                                                              \
    {                                                                                                        \
        long *p = malloc(sizeof *p);                                                                         \
        if (!p)                                                                                              \
            handler;                                                                                         \
        before;                                                                                              \
        *p = key;                                                                                            \
        if (__builtin_expect(key == 3, 0)) {                                                                 \
            after;                                                                                           \
            published = p;                                                                                   \
            return 0;                                                                                        \
        }                                                                                                    \
        long result = *p;                                                                                    \
        free(p);                                                                                             \
        return result;                                                                                       \
    }

WORK(in_the_branch, _exit(strcmp(path, "a path that is long enough") != 0), free(path), (void)0) /* { dg-refused {in the global 'published'} } */
WORK(in_a_callee, die(), free(path), (void)0) /* { dg-refused {in the global 'published'} } */
WORK(freed_after_the_move, die(), (void)0, free(path)) /* { dg-rewritten {only where it escapes} } */

static void sees_the_path(long (*work)(int))
{
    int status = 1;
    if (!fork()) {
        path = strdup("a path that is long enough");
        heap_fail_after(0);
        work(3);
        _exit(2);
    }
    wait(&status);
    CHECK(status == 0);
}

int main(void)
{
    sees_the_path(in_the_branch);
    sees_the_path(in_a_callee);
    sees_the_path(freed_after_the_move);
}
