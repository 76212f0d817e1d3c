/* A coroutine that moves between two threads, in the middle of a loop, uses the cache of the one it is on. */
#include "observe.h"

#include <pthread.h>
#include <ucontext.h>

static ucontext_t coroutine, caller;
static void *volatile expected, *volatile kept;
static _Thread_local int users_own;

static NOIPA void yield(void)
{
    swapcontext(&coroutine, &caller);
}

static void body(void)
{
    for (;;) {
        hidden(&users_own);
        kept = malloc(40);
        CHECK(kept == expected);
        yield();
        free(kept);
        yield();
    }
}

static void resume_twice(void)
{
    start_cache();
    churn(take, give, 40, BLOCKS);
    give(expected = take(40));
    swapcontext(&caller, &coroutine);
    swapcontext(&caller, &coroutine);
    CHECK(take(40) == expected);
}

static void *in_thread(void *unused)
{
    resume_twice();
    return NULL;
}

int main(void)
{
    static char stack[1 << 16];
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    makecontext(&coroutine, body, 0);
    for (int i = 0; i < 5; i++) {
        resume_twice();
        pthread_t thread;
        CHECK(!pthread_create(&thread, NULL, in_thread, NULL) && !pthread_join(thread, NULL));
    }
    return 0;
}
