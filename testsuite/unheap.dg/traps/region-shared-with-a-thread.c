/* Another thread frees the nodes while the owner goes on making more. */
/* { dg-additional-options "-pthread" } */
#include "../rewrite/support/probe.h"

#include <pthread.h>

struct job { struct job *next; long value; };
struct queue { pthread_mutex_t lock; struct job *head; long sum; };
enum { JOBS = 20000 };

static void *work(void *argument)
{
    struct queue *q = argument;
    for (int done = 0; done < JOBS;) {
        pthread_mutex_lock(&q->lock);
        struct job *job = q->head;
        if (job)
            q->head = job->next;
        pthread_mutex_unlock(&q->lock);
        if (job) {
            q->sum += job->value;
            free(job);
            done++;
        }
    }
    return NULL;
}

/* No other thread sees this queue. */
CASE long alone(int count)
{
    struct job *head = NULL;
    long sum = 0;
    while (count--) {
        struct job *job = malloc(sizeof *job); /* { dg-rewritten {stack region} } */
        *job = (struct job){head, 2};
        head = job;
    }
    for (struct job *next; head; head = next) {
        next = head->next;
        sum += head->value;
        free(head);
    }
    return sum;
}

int main(void)
{
    CHECK(alone(10) == 20);
    struct queue q = {.lock = PTHREAD_MUTEX_INITIALIZER};
    pthread_t worker;
    CHECK(pthread_create(&worker, NULL, work, &q) == 0);
    for (int i = 0; i < JOBS; i++) {
        struct job *job = malloc(sizeof *job); /* { dg-refused {'pthread_create', which keeps it} } */
        job->value = 2;
        pthread_mutex_lock(&q.lock);
        job->next = q.head;
        q.head = job;
        pthread_mutex_unlock(&q.lock);
    }
    pthread_join(worker, NULL);
    CHECK(q.sum == 2 * JOBS);
    heap_forget_live(); /* glibc caches the thread's storage. */
}
