/* Opens and closes library.c, in the way that its argument names. */
#include "observe.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* A cache that is lost holds 60,000 bytes. Each other thread that outlives a library leaves a guard. */
enum { THREADS = 4, LIBRARIES = 60, SLACK = 40000, GUARD_BYTES = 48 };

static void *libraries[LIBRARIES];
static int count = 1;
static pthread_t threads[THREADS];
static pthread_barrier_t barrier;

static void open_all(void)
{
    for (int i = 0; i < count; i++) {
        char name[32];
        sprintf(name, "./library%d.so", i);
        CHECK(libraries[i] = dlopen(name, RTLD_NOW));
    }
}

static void close_all(void)
{
    for (int i = 0; i < count; i++)
        CHECK(!dlclose(libraries[i]));
    CHECK(!dlopen("./library0.so", RTLD_NOW | RTLD_NOLOAD));
}

static int runs(void *library)
{
    return ((int (*)(void))dlsym(library, "runs"))();
}

static void work(void)
{
    for (int i = 0; i < count; i++)
        ((void (*)(void))dlsym(libraries[i], "work"))();
}

static void *work_and_wait(void *waits)
{
    work();
    for (long i = 0; i < (long)waits; i++)
        pthread_barrier_wait(&barrier);
    return NULL;
}

static void *work_forever(void *function)
{
    pthread_barrier_wait(&barrier);
    for (;;)
        ((void (*)(void))function)();
}

static void start(void *(*function)(void *), void *argument)
{
    for (int i = 0; i < THREADS; i++)
        CHECK(!pthread_create(&threads[i], NULL, function, argument));
    pthread_barrier_wait(&barrier);
}

static void join(void)
{
    for (int i = 0; i < THREADS; i++)
        CHECK(!pthread_join(threads[i], NULL));
}

static void close_after_threads(void)
{
    start(work_and_wait, (void *)1);
    join();
    close_all();
}

static void close_before_threads(void)
{
    start(work_and_wait, (void *)2);
    close_all();
    pthread_barrier_wait(&barrier);
    join();
}

static void close_as_threads_end(void)
{
    start(work_and_wait, (void *)1);
    close_all();
    join();
}

/* The new library may get the old one's thread-local storage. */
static void reopen_as_threads_end(void)
{
    start(work_and_wait, (void *)1);
    close_all();
    open_all();
    join();
}

static void close_in_child(void)
{
    start(work_and_wait, (void *)2);
    int status = 0;
    if (!fork()) {
        work();
        close_all();
        exit(0);
    }
    CHECK(wait(&status) > 0 && status == 0);
    pthread_barrier_wait(&barrier);
    join();
    close_all();
}

static pthread_key_t stubborn_key;
static pid_t stubborn_thread;

/* Waits for the last round of destructors, after which none runs. */
static void work_last(void *round)
{
    if ((long)round < PTHREAD_DESTRUCTOR_ITERATIONS)
        pthread_setspecific(stubborn_key, (char *)round + 1);
    else
        work();
}

static void *set_stubborn_key(void *unused)
{
    stubborn_thread = gettid();
    pthread_setspecific(stubborn_key, (void *)1);
    return NULL;
}

/* The threads share one stack, which is gone by the time the library is closed. */
static void close_after_last_round(void)
{
    pthread_key_create(&stubborn_key, work_last);
    enum { STACK = 1 << 20 };
    void *stack = mmap(NULL, STACK, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, STACK);
    for (int i = 0; i < THREADS; i++) {
        CHECK(!pthread_create(threads, &attributes, set_stubborn_key, NULL) && !pthread_join(*threads, NULL));
        while (!tgkill(getpid(), stubborn_thread, 0))
            sched_yield();
    }
    munmap(stack, STACK);
    close_all();
    pthread_key_delete(stubborn_key);
}

static void repeat(void (*close_somehow)(void), int times)
{
    size_t before = 0;
    int guards = close_somehow == close_before_threads || close_somehow == close_as_threads_end ? times * THREADS : 0;
    for (int i = -3; i < times; i++) {
        if (!i)
            before = heap_in_use();
        open_all();
        work();
        /* Keys would have run out by now, had any been lost. */
        for (int j = 0; j < count && i == times - 1; j++)
            CHECK(runs(libraries[j]));
        close_somehow();
    }
    CHECK(heap_in_use() < before + (SLACK + guards * GUARD_BYTES) * count);
}

int main(int argc, char **argv)
{
    const char *way = argv[1];
    pthread_barrier_init(&barrier, NULL, THREADS + 1);
    if (!strcmp(way, "after")) {
        repeat(close_after_threads, 200);
    } else if (!strcmp(way, "before")) {
        repeat(close_before_threads, 200);
    } else if (!strcmp(way, "during")) {
        repeat(close_as_threads_end, argc > 2 ? atoi(argv[2]) : 500);
    } else if (!strcmp(way, "reopen")) {
        open_all();
        for (int i = 0; i < 500; i++)
            reopen_as_threads_end();
    } else if (!strcmp(way, "fork")) {
        repeat(close_in_child, 5);
    } else if (!strcmp(way, "last-round")) {
        repeat(close_after_last_round, 5);
    } else if (!strcmp(way, "dozens")) {
        count = LIBRARIES;
        repeat(close_before_threads, 2);
        repeat(close_as_threads_end, 2);
    } else if (!strcmp(way, "gaps")) {
        pthread_key_t keys[12];
        for (int i = 0; i < 12; i++)
            pthread_key_create(&keys[i], NULL);
        for (int i = 0; i < 12; i++)
            if (i % 3)
                pthread_key_delete(keys[i]);
        repeat(close_as_threads_end, 20);
    } else if (!strcmp(way, "namespace")) {
        void *library = dlmopen(LM_ID_NEWLM, "./library0.so", RTLD_NOW);
        CHECK(library && !runs(library) && !dlclose(library));
    } else if (!strcmp(way, "exit")) {
        open_all();
        start(work_forever, dlsym(libraries[0], "work"));
        sched_yield();
    } else {
        return 1;
    }
    return 0;
}
