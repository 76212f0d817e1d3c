/* Forks while other threads allocate. */
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static _Thread_local void *volatile block;

__attribute__((noipa)) static void *work(void *times)
{
    for (long i = 0; i < (long)times; i++) {
        block = malloc(8);
        free(block);
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, work, (void *)250000L);
    for (int i = 0; i < 5; i++) {
        int status = 1;
        if (fork() == 0) {
            work((void *)7L);
            return 0;
        }
        if (wait(&status) < 0 || status)
            abort();
    }
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
