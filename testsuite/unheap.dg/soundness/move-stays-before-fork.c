/* The arguments are allocated before _Fork, as they must be: in the child, malloc may wait for ever on a lock that
   another thread held. */
/* { dg-do run } */
/* { dg-additional-options "-pthread" } */
#define _GNU_SOURCE
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#if !__GLIBC_PREREQ(2, 34)
#define _Fork() syscall(SYS_fork)
#endif

static void *busy(void *unused)
{
    for (;;) {
        void *volatile p = malloc(5000);
        free(p);
    }
    return unused;
}

__attribute__((noinline)) static int run(char *program)
{
    char **argv = calloc(4, sizeof *argv); /* { dg-refused {'syscall'} } */
    if (!argv)
        abort();
    argv[0] = program;
    pid_t child = _Fork();
    if (__builtin_expect(child == 0, 0)) {
        syscall(SYS_execve, program, argv, environ);
        _exit(127);
    }
    free(argv);
    int status = 0;
    for (int waits = 0; !waitpid(child, &status, WNOHANG); waits++)
        if (waits < 60000)
            usleep(1000);
        else
            kill(child, SIGKILL);
    return status;
}

/* With no fork on the way, the block waits. */
__attribute__((noipa)) static void replace_process(char *program, int wanted)
{
    char **argv = calloc(4, sizeof *argv); /* { dg-rewritten {only where it escapes} } */
    if (!argv)
        abort();
    argv[0] = program;
    if (__builtin_expect(wanted, 0))
        syscall(SYS_execve, program, argv, environ);
    free(argv);
}

int main(void)
{
    pthread_t thread;
    mallopt(M_ARENA_MAX, 1);
    pthread_create(&thread, 0, busy, 0);
    for (int i = 0; i < 20; i++)
        if (run("/bin/true")) {
            printf("child %d hung\n", i);
            return 1;
        }
    replace_process("/bin/false", 0);
    replace_process("/bin/true", 1);
    return 1;
}
