/* A frame is opened on one thread, and closed on another when the first one's variables are gone. */
/* { dg-do run } */
/* { dg-additional-options "-mno-tls-direct-seg-refs -pthread" } */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

static ucontext_t task, *scheduler;
static char task_stack[1 << 18];
static const char *volatile text = "12345";
static size_t length;

static __attribute__((noipa)) void yield(void)
{
    swapcontext(&task, scheduler);
}

static __attribute__((noinline)) void work(void)
{
    char *copy = malloc(200); /* { dg-rewritten {moved to the stack} } */
    if (!copy)
        abort();
    strcpy(copy, text);
    yield();
    length = strlen(copy);
    free(copy);
}

static void run_task(void)
{
    work();
    yield();
}

static void *resume(void *unused)
{
    ucontext_t here;
    scheduler = &here;
    swapcontext(&here, &task);
    return unused;
}

int main(void)
{
    getcontext(&task);
    task.uc_stack = (stack_t){.ss_sp = task_stack, .ss_size = sizeof task_stack};
    makecontext(&task, run_task, 0);
    /* Too large for glibc to keep for the next thread. */
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 20);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, resume, NULL) || pthread_join(thread, NULL))
        return 2;
    resume(NULL);
    return length != 5;
}
