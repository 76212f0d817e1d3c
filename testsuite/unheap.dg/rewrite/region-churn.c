/* A region reuses what is freed, so a short queue never needs the heap, however long it runs. */
#include "support/probe.h"

struct job { struct job *next; long number; };

CASE long queue(int length, long steps)
{
    struct job *head = NULL, **tail = &head;
    long sum = 0;
    for (long i = 0; i < steps || head; i++) {
        if (i < steps) {
            struct job *job = malloc(sizeof *job); /* { dg-optimized {uses a stack region} } */
            if (!job)
                abort();
            *job = (struct job){NULL, i};
            *tail = job;
            tail = &job->next;
        }
        if (i >= length) {
            struct job *done = head;
            if (!(head = done->next))
                tail = &head;
            sum += done->number;
            free(done);
        }
    }
    return sum;
}

int main(void)
{
    EXPECT(queue(8, 100000) == 4999950000, 0);
    EXPECT_BETWEEN(queue(5000, 100000) == 4999950000 && heap_peak() <= 5001, 1, 100000);
}
