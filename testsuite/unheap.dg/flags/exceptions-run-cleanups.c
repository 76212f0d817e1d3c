/* Unwinding runs a cleanup that frees a block, on an edge that only -fexceptions adds. */
/* { dg-do run } */
/* { dg-additional-options "-fexceptions -pthread" } */
#include <pthread.h>
#include <stdlib.h>

static volatile int size = 40, cleaned;

static void release(char **text)
{
    cleaned += (*text)[size - 1];
    free(*text);
}

static __attribute__((noipa)) void leave_if(void *asked)
{
    if (asked)
        pthread_exit(NULL);
}

static void *work(void *asked)
{
    __attribute__((cleanup(release))) char *fixed = calloc(64, 1);
    __attribute__((cleanup(release))) char *sized = calloc(size, 1);
    fixed[size - 1] = 1;
    sized[size - 1] = 10;
    leave_if(asked);
    fixed[size - 1] = 100;
    return NULL;
}

int main(void)
{
    pthread_t thread;
    work(NULL);
    if (pthread_create(&thread, NULL, work, &thread) || pthread_join(thread, NULL))
        abort();
    return cleaned != 110 + 11;
}
