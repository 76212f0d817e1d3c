/* The thread reads and frees its argument after the creator has returned,
   and its own result outlives it through pthread_exit, which never returns. */
/* { dg-additional-options "-pthread" } */
#include "hazard.h"

#include <pthread.h>
#include <semaphore.h>

static sem_t go;

static void *body(void *arg)
{
    while (sem_wait(&go)) {
    }
    CHECK(holds(arg, 32, 1));
    free(arg);
    char *result = malloc(32);
    fill(result, 32, 2);
    if (opaque(1))
        pthread_exit(result);
    free(result);
    return NULL;
}

static NOINLINE void start(pthread_t *t)
{
    char *p = malloc(32);
    fill(p, 32, 1);
    if (pthread_create(t, NULL, body, p)) {
        free(p);
        abort();
    }
}

int main(void)
{
    pthread_t t;
    void *result;
    sem_init(&go, 0, 0);
    start(&t);
    scribble();
    sem_post(&go);
    CHECK(!pthread_join(t, &result) && holds(result, 32, 2));
    free(result);
}
