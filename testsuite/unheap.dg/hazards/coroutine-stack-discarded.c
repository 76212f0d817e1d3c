/* A coroutine lends out an object and would free it when resumed. It never
   is: its stack is wiped, and the object must survive that. */
#include "hazard.h"

#include <ucontext.h>

static ucontext_t caller, coroutine;
static char stack[65536] __attribute__((aligned(16)));
static char *lent;

static void body(void)
{
    char *p = malloc(32);
    fill(p, 32, 9);
    lent = p;
    swapcontext(&coroutine, &caller);
    lent = NULL;
    free(p);
}

int main(void)
{
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    coroutine.uc_link = &caller;
    makecontext(&coroutine, body, 0);
    swapcontext(&caller, &coroutine);
    memset(stack, 0xa5, opaque(sizeof stack));
    CHECK(holds(lent, 32, 9));
    free(lent);
}
