/* Four ways to meet a failed allocation, each before an escape that is seldom. */
#include <setjmp.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static jmp_buf recovery;
static int steps_done;

#define SELDOM_ESCAPES(name, on_failure, side_effect) \
    CASE int name(int keep)                           \
    {                                                 \
        int *cell = malloc(2 * sizeof *cell);         \
        if (!cell)                                    \
            on_failure;                               \
        cell[0] = cell[1] = keep;                     \
        side_effect;                                  \
        if (__builtin_expect(keep, 0))                \
            published = cell;                         \
        else                                          \
            free(cell);                               \
        return 0;                                     \
    }

SELDOM_ESCAPES(returns_error, return -1, (void)0)
SELDOM_ESCAPES(exits, _exit(42), (void)0)
SELDOM_ESCAPES(jumps, longjmp(recovery, 1), (void)0)
SELDOM_ESCAPES(jumps_but_has_effect, longjmp(recovery, 1), steps_done++)

static UNUSED int recovers(int (*function)(int))
{
    if (setjmp(recovery))
        return 1;
    function(1);
    return 0;
}

/* The wait status of a process in which FUNCTION lets its object escape while the allocator fails. */
static UNUSED int status_without_memory(int (*function)(int))
{
    int status;
    if (fork() == 0) {
        heap_fail_after(0);
        _exit(function(1) == -1 ? 1 : 0);
    }
    wait(&status);
    return status;
}
