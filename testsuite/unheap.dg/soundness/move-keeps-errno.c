/* glibc's malloc may succeed and yet leave ENOMEM, when the program break cannot grow. So no move may lie between
   a call that fails and the read of errno. */
/* { dg-do run } */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

struct job {
    struct job *next;
    char path[200];
};

struct job *retries;

__attribute__((noinline)) static int attempt(int k)
{
    struct job *job = malloc(sizeof *job); /* { dg-refused {global 'retries'} } */
    if (!job)
        abort();
    snprintf(job->path, sizeof job->path, "/no/such/folder/%d", k);
    int fd = open(job->path, O_RDONLY);
    if (__builtin_expect(fd < 0, 0)) {
        job->next = retries;
        retries = job;
        return errno;
    }
    close(fd);
    free(job);
    return 0;
}

/* errno is read on both sides of the move, with no call between. */
__attribute__((noipa)) static int record(int failed)
{
    struct job *job = malloc(sizeof *job); /* { dg-rewritten {only where it escapes} } */
    if (!job)
        abort();
    job->next = retries;
    int error = errno;
    if (__builtin_expect(failed, 0)) {
        retries = job;
        return errno == error ? ENOENT : errno;
    }
    free(job);
    return 0;
}

int main(void)
{
    /* Something lies after the program break, so the heap goes on by mmap. */
    char *end = (char *)(((unsigned long)sbrk(0) + (1 << 20)) & -4096UL);
    mmap(end, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    for (int k = 0; k < 20000; k++) {
        int error = k < 10000 ? attempt(k) : (errno = 0, record(1));
        if (error != ENOENT) {
            printf("attempt %d: errno %d, not ENOENT\n", k, error);
            return 1;
        }
    }
    return 0;
}
