/* A wait keeps no pointer, but it is how another thread's change of a hook arrives. */
/* { dg-do run } */
/* { dg-additional-options -pthread } */
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct hooks {
    void *(*get)(size_t);
    void (*put)(void *);
} hooks = {malloc, free};

static sem_t asked, answered;
static int seen;

static void logging_free(void *block)
{
    seen++;
    free(block);
}

static void *replace_hook(void *unused)
{
    sem_wait(&asked);
    hooks.put = logging_free;
    sem_post(&answered);
    return unused;
}

__attribute__((noinline)) static char *copy(const char *text)
{
    char *block = hooks.get(strlen(text) + 1);
    if (!block)
        exit(2);
    return strcpy(block, text);
}

#define WORK(name, call)                              \
    __attribute__((noipa)) int name(const char *text) \
    {                                                 \
        char *word = copy(text);                      \
        call;                                         \
        int length = (int)strlen(word);               \
        hooks.put(word);                              \
        return length;                                \
    }

WORK(undisturbed, getpid()) /* { dg-rewritten {stack buffer} } */
WORK(waits, (sem_post(&asked), sem_wait(&answered))) /* { dg-refused {hook that may be replaced} } */

int main(void)
{
    pthread_t thread;
    if (sem_init(&asked, 0, 0) || sem_init(&answered, 0, 0) || pthread_create(&thread, NULL, replace_hook, NULL))
        return 2;
    return undisturbed("text") != 4 || waits("text") != 4 || pthread_join(thread, NULL) || seen != 1;
}
