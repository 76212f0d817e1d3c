/* A thread with a 64 KiB stack uses one 256 KiB buffer, then a chain of 128
   distinct calls with 512 bytes each. Neither fits on that stack. */
/* { dg-additional-options "-pthread" } */
#include "hazard.h"

#include <pthread.h>

#define LEVEL(name, next)                                                                                    \
    static NOINLINE void name(unsigned seed)                                                                 \
    {                                                                                                        \
        char *p = malloc(512);                                                                               \
        fill(p, 512, seed);                                                                                  \
        next(seed + 1);                                                                                      \
        CHECK(holds(p, 512, seed));                                                                          \
        free(p);                                                                                             \
    }
#define LEVELS4(n, next) LEVEL(n##c, next) LEVEL(n##b, n##c) LEVEL(n##a, n##b) LEVEL(n, n##a)
#define LEVELS16(n, next) LEVELS4(n##f, next) LEVELS4(n##e, n##f) LEVELS4(n##d, n##e) LEVELS4(n, n##d)
#define LEVELS64(n, next) LEVELS16(n##i, next) LEVELS16(n##h, n##i) LEVELS16(n##g, n##h) LEVELS16(n, n##g)
LEVELS64(lower_, opaque)
LEVELS64(upper_, lower_)

static NOINLINE void large(void)
{
    char *p = malloc(256 * 1024);
    fill(p, 256 * 1024, 1);
    CHECK(holds(p, 256 * 1024, 1));
    free(p);
}

static void *body(void *arg)
{
    large();
    upper_(opaque(0));
    return arg;
}

int main(void)
{
    pthread_attr_t attr;
    pthread_t t;
    CHECK(!pthread_attr_init(&attr) && !pthread_attr_setstacksize(&attr, 64 * 1024));
    CHECK(!pthread_attr_setguardsize(&attr, 1024 * 1024));
    CHECK(!pthread_create(&t, &attr, body, NULL) && !pthread_join(t, NULL));
    pthread_attr_destroy(&attr);
}
