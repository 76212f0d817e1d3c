/* The only continuation in sight frees the job, but another file may store one that leads back. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct job { void (*next)(struct job *); long left, sum; };

static void finish(struct job *job)
{
    printf("%ld\n", job->sum);
    free(job);
}

void step(struct job *job)
{
    char *text = malloc(200); /* { dg-refused {tail call} } */
    if (!text)
        abort();
    snprintf(text, 200, "%ld", job->left);
    job->sum += strlen(text);
    free(text);
    if (--job->left == 0)
        job->next = finish;
    job->next(job);
}

/* This one is not of the continuation's type, so it is no step. */
void start(struct job *job, long count)
{
    char *text = malloc(200); /* { dg-rewritten {stack} } */
    if (!text)
        abort();
    snprintf(text, 200, "%ld", count);
    job->left = strlen(text);
    free(text);
    job->next(job);
}
