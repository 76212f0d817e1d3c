/* A library that is never counted. */
#include <pthread.h>
#include <stdlib.h>

static void *volatile last;

void churn(int times)
{
    while (times--)
        free(last = malloc(10));
}

void churn_around(void (*callback)(void))
{
    churn(100);
    callback();
    churn(100);
}

static void *work(void *unused)
{
    churn(1000);
    return unused;
}

void churn_in_own_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
}

__attribute__((constructor)) static void start(void) { churn(10000); }
