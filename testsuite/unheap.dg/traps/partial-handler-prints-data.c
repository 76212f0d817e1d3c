/* A handler that prints the program's data must not run after that data has gone. */
#include "../rewrite/support/probe.h"

#include <sys/wait.h>
#include <unistd.h>

static char *path;

static NOINLINE _Noreturn void die(void)
{
    _exit(strcmp(path, "a path that is long enough") != 0);
}

#define WORK(function, handler)                                                                              \
    CASE long function(int key)                                                                              \
    {                                                                                                        \
        long *p = malloc(sizeof *p);                                                                         \
        if (!p)                                                                                              \
            handler;                                                                                         \
        free(path);                                                                                          \
        *p = key;                                                                                            \
        if (__builtin_expect(key == 3, 0)) {                                                                 \
            published = p;                                                                                   \
            return 0;                                                                                        \
        }                                                                                                    \
        long result = *p;                                                                                    \
        free(p);                                                                                             \
        return result;                                                                                       \
    }

WORK(in_the_branch, _exit(strcmp(path, "a path that is long enough") != 0))
WORK(in_a_callee, die())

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
}
