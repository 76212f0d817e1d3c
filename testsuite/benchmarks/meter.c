/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs a program, and says what it cost. A child's peak memory starts at its parent's, so the parent must be
   smaller than Python or a shell. METER_PRELOAD names a library for the program alone, and a
   METER_INSTRUCTIONS that is not empty asks for the processor's count. */
#include <err.h>
#include <errno.h>
#include <inttypes.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static int open_instruction_counter(void)
{
    struct perf_event_attr event = {
        .size = sizeof event,
        .type = PERF_TYPE_HARDWARE,
        .config = PERF_COUNT_HW_INSTRUCTIONS,
        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .disabled = 1,
        .enable_on_exec = 1,
        .inherit = 1,
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    int counter = (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
    if (counter >= 0)
        return counter;
    if (errno == EACCES || errno == EPERM)
        err(1, "the instruction counter is forbidden, by kernel.perf_event_paranoid or a container");
    err(1, "this machine has no hardware counter of instructions: perf_event_open");
}

static uint64_t read_instructions(int counter)
{
    struct {
        uint64_t count, time_enabled, time_running;
    } reading;
    if (read(counter, &reading, sizeof reading) != sizeof reading)
        err(1, "cannot read the instruction counter");
    if (!reading.count || reading.time_running < reading.time_enabled)
        errx(1, "the instruction counter missed some of the run; another profiler may be using it");
    return reading.count;
}

static pid_t start(char **command)
{
    pid_t child = fork();
    if (child < 0)
        err(1, "fork");
    if (child > 0)
        return child;
    const char *library = setting("METER_PRELOAD");
    if (library)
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
    int counter = setting("METER_INSTRUCTIONS") ? open_instruction_counter() : -1;
    int status;
    struct rusage usage;
    if (wait4(start(argv + 1), &status, 0, &usage) < 0)
        err(1, "wait4");
    if (WIFSIGNALED(status))
        errx(1, "%s: %s", argv[1], strsignal(WTERMSIG(status)));
    fprintf(stderr, "\nmeter: %f seconds, %ld KiB, %" PRIu64 " instructions\n",
            seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss,
            counter < 0 ? 0 : read_instructions(counter));
    return WEXITSTATUS(status);
}
