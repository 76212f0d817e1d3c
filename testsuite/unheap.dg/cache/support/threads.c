/* Threads that end, short threads, threads that only free or allocate, and fork. */
#include "observe.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SLACK = 8000, MANY = 5000 };

static pthread_key_t early_key, late_key;
static void *many[MANY];

static void in_thread(void *(*work)(void *))
{
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, work, NULL) && !pthread_join(thread, NULL));
}

static void destroy(void *block)
{
    give(block);
    start_cache();
    churn(take, give, 3000, BLOCKS);
}

static void *set_keys(void *unused)
{
    pthread_setspecific(early_key, plain_take(3000));
    pthread_setspecific(late_key, plain_take(3000));
    return NULL;
}

static void *work(void *unused)
{
    CHECK(cache_runs() && are_cached(take, give, 3000));
    pthread_exit(set_keys(NULL));
}

static void *consume(void *unused)
{
    start_cache();
    size_t before = heap_in_use();
    for (int i = 0; i < MANY; i++)
        give(many[i]);
    CHECK(before - heap_in_use() > MANY * 200 - SLACK);
    return NULL;
}

static void *work_briefly(void *unused)
{
    CHECK(!are_cached(take, give, 200) && cache_runs());
    return NULL;
}

/* Asks for many blocks with no free, and then for a size that it has not needed before. */
static void *produce(void *unused)
{
    start_cache();
    for (int i = 0; i < MANY; i++)
        many[i] = take(1000);
    for (int i = 0; i < MANY; i++)
        plain_give(many[i]);
    CHECK(are_cached(take, give, 400));
    return NULL;
}

static void *fork_and_work(void *unused)
{
    CHECK(cache_runs());
    int status = 0;
    if (!fork()) {
        CHECK(cache_runs());
        in_thread(work);
        exit(0);
    }
    CHECK(wait(&status) > 0 && status == 0 && cache_runs());
    return NULL;
}

int main(void)
{
    /* The cache's key lies between these. */
    pthread_key_create(&early_key, destroy);
    CHECK(cache_runs());
    pthread_key_create(&late_key, destroy);
    in_thread(work);

    size_t before = heap_in_use();
    for (int i = 0; i < 20; i++) {
        in_thread(work);
        in_thread(set_keys);
    }
    CHECK(heap_in_use() < before + SLACK);

    for (int i = 0; i < MANY; i++)
        many[i] = take(200);
    in_thread(consume);
    in_thread(work_briefly);
    in_thread(produce);
    in_thread(fork_and_work);
    return 0;
}
