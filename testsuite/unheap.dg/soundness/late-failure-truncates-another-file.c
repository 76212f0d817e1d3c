/* The NULL branch cleans up through a descriptor. Where the block escapes, that number is another file's. */
/* { dg-do run } */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct job {
    long a, b;
} *volatile kept;

__attribute__((noinline)) long work(int scratch, long n)
{
    struct job *j = malloc(sizeof *j); /* { dg-refused {global 'kept'} } */
    if (!j) {
        if (ftruncate(scratch, 0))
            _exit(4);
        _exit(3);
    }
    j->a = n;
    j->b = 2 * n;
    close(scratch);
    int precious = open("precious.tmp", O_RDWR);
    long r = j->a + j->b + precious;
    if (__builtin_expect(n == 7, 0)) {
        kept = j;
        return r;
    }
    free(j);
    return r;
}

void *volatile hog;

/* Here the descriptor changes only after the move. */
__attribute__((noinline)) long work_then_close(int scratch, long n)
{
    struct job *j = malloc(sizeof *j); /* { dg-rewritten {only where it escapes} } */
    if (!j)
        _exit(ftruncate(scratch, 0) ? 4 : 3);
    j->a = n;
    j->b = 2 * n;
    long r = j->a + j->b;
    if (__builtin_expect(n == 7, 0))
        kept = j;
    else
        free(j);
    close(scratch);
    return r + open("precious.tmp", O_RDWR);
}

/* Runs a job in a child that has no memory left. */
static int fails_harmlessly(long (*job)(int, long), long n)
{
    struct stat precious;
    int status, file = open("precious.tmp", O_RDWR | O_CREAT | O_TRUNC, 0600);
    if (write(file, "data", 4) != 4)
        return 0;
    close(file);
    if (!fork()) {
        int scratch = open("scratch.tmp", O_RDWR | O_CREAT, 0600);
        setrlimit(RLIMIT_DATA, &(struct rlimit){1 << 20, 1 << 20});
        while ((hog = malloc(16))) {
        }
        job(scratch, n);
        _exit(0);
    }
    wait(&status);
    return WEXITSTATUS(status) == 3 && !stat("precious.tmp", &precious) && precious.st_size == 4;
}

int main(int argc, char **argv)
{
    return !(fails_harmlessly(work, 6 + argc) && fails_harmlessly(work_then_close, 6 + argc));
}
