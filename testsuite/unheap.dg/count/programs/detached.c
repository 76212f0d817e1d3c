/* Nothing that ThreadSanitizer can see orders the two threads. */
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

static _Thread_local void *volatile block;
static int done;

static void *work(void *unused)
{
    block = malloc(8);
    free(block);
    __atomic_store_n(&done, 1, __ATOMIC_RELAXED);
    return unused;
}

int main(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, NULL) || pthread_detach(thread))
        abort();
    while (!__atomic_load_n(&done, __ATOMIC_RELAXED))
        sched_yield();
    block = malloc(16);
    free(block);
    return 0;
}
