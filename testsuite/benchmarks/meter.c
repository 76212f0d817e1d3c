/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs a program, and says what it cost. A child's peak memory starts at its parent's, so the parent must be
   smaller than Python or a shell. METER_PRELOAD names a library for the program alone. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t start(char **command)
{
    pid_t child = fork();
    if (child < 0)
        err(1, "fork");
    if (child > 0)
        return child;
    const char *library = getenv("METER_PRELOAD");
    if (library && *library)
        setenv("LD_PRELOAD", library, 1);
    else
        unsetenv("LD_PRELOAD");
    execvp(command[0], command);
    err(127, "%s", command[0]);
}

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        errx(2, "usage: meter PROGRAM [ARGUMENT...]");
    int status;
    struct rusage usage;
    if (wait4(start(argv + 1), &status, 0, &usage) < 0)
        err(1, "wait4");
    if (WIFSIGNALED(status))
        errx(1, "%s: %s", argv[1], strsignal(WTERMSIG(status)));
    fprintf(stderr, "\nmeter: %f seconds, %ld KiB\n", seconds(usage.ru_utime) + seconds(usage.ru_stime),
            usage.ru_maxrss);
    return WEXITSTATUS(status);
}
