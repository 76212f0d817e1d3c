/* Each of these calls runs the program's handler before it returns, and the handler replaces a hook. */
/* { dg-do run } */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct hooks {
    void *(*get)(size_t);
    void (*put)(void *);
} hooks = {malloc, free};

static int seen;
static char *top;
static sigset_t held;
static pid_t self;
static int on_stack;

static void logging_free(void *p)
{
    seen++;
    on_stack |= (unsigned long)top - (unsigned long)p < 1 << 20;
    free(p);
}

static void on_signal(int s)
{
    (void)s;
    hooks.put = logging_free;
}

__attribute__((noinline)) static char *copy(const char *s)
{
    char *p = hooks.get(strlen(s) + 1);
    if (!p)
        exit(2);
    return strcpy(p, s);
}

#define WORK(name, call)                              \
    __attribute__((noipa)) int name(const char *text) \
    {                                                 \
        char *p = copy(text);                         \
        call;                                         \
        int length = (int)strlen(p);                  \
        hooks.put(p);                                 \
        return length;                                \
    }

WORK(undisturbed, (void)0) /* { dg-rewritten {stack buffer} } */
WORK(raises, raise(SIGUSR1)) /* { dg-refused {hook that may be replaced} } */
WORK(kills, kill(self, SIGUSR1)) /* { dg-refused {hook that may be replaced} } */
WORK(unblocks, sigprocmask(SIG_UNBLOCK, &held, NULL)) /* { dg-refused {hook that may be replaced} } */

static void check(int (*work)(const char *), int frees_seen)
{
    hooks.put = free;
    seen = 0;
    if (work("text") != 4 || seen != frees_seen || on_stack)
        abort();
}

int main(void)
{
    top = __builtin_frame_address(0);
    self = getpid();
    signal(SIGUSR1, on_signal);
    check(undisturbed, 0);
    check(raises, 1);
    check(kills, 1);
    sigaddset(&held, SIGUSR1);
    sigprocmask(SIG_BLOCK, &held, NULL);
    raise(SIGUSR1);
    check(unblocks, 1);
    return 0;
}
