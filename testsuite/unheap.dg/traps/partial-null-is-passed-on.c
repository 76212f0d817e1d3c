/* A failed allocation is not tested where it is made: the NULL goes to whoever gets the object. */
#include "../rewrite/support/probe.h"

static int refused;

static NOINLINE void enqueue(long *job)
{
    if (job)
        published = job;
    else
        refused++;
}

CASE void submit(long number, int urgent)
{
    long *job = calloc(1, sizeof *job); /* { dg-refused {partial=always} } */
    if (__builtin_expect(urgent, 0)) {
        enqueue(job);
        return;
    }
    if (!job)
        abort();
    *job = number;
    free(job);
}

CASE void submit_if_made(long number, int urgent)
{
    long *job = malloc(sizeof *job); /* { dg-refused {partial=always} } */
    if (__builtin_expect(urgent, 0)) {
        if (job)
            *job = number;
        enqueue(job);
    } else {
        free(job);
    }
}

CASE void submit_or_abort(long number, int urgent)
{
    long *job = malloc(sizeof *job); /* { dg-rewritten {only where it escapes} } */
    if (!job)
        abort();
    *job = number;
    if (__builtin_expect(urgent, 0))
        enqueue(job);
    else
        free(job);
}

int main(void)
{
    EXPECT((submit_or_abort(3, 1), *(long *)published == 3), 1);
    heap_fail_after(0);
    submit(1, 1);
    submit_if_made(1, 1);
    CHECK(refused == 2 && !published);
}
