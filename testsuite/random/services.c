/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Functions that a random program's compiler cannot see into. Both forms of the library have them. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/* Enough for the deepest recursion. It is also more than glibc caches, so a joined thread leaves no block. */
enum { STACK_BYTES = 64 << 20 };

__attribute__((constructor)) static void prepare_process(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = limit.rlim_max < STACK_BYTES ? limit.rlim_max : STACK_BYTES;
    setrlimit(RLIMIT_STACK, &limit);

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_setattr_default_np(&attributes);

    /* The timer of -pg would make runs differ. */
    sigset_t timer;
    sigemptyset(&timer);
    sigaddset(&timer, SIGPROF);
    pthread_sigmask(SIG_BLOCK, &timer, NULL);
}

/* Callgrind ends one count and starts the next here. */
void checker_lap(void) {}

void *checker_launder(void *pointer)
{
    return pointer;
}

void checker_free(void *block)
{
    free(block);
}

unsigned long checker_hash(const void *block, size_t size)
{
    unsigned long hash = 0;
    for (size_t i = 0; i < size; i++)
        hash = hash * 31 + ((const unsigned char *)block)[i];
    return hash;
}

/* A library that services.txt describes. Like GLib's, its blocks are malloc's. */
void *library_take(size_t size)
{
    return malloc(size);
}

void *library_insist(size_t count, size_t size)
{
    void *block = malloc(count * size);
    if (!block)
        abort();
    return block;
}

void *library_zeroed(int unused, size_t size)
{
    (void)unused;
    void *block = malloc(size); /* The checker counts the program's own calls of calloc. */
    return block ? memset(block, 0, size) : NULL;
}

void *library_resize(size_t size, void *block)
{
    return realloc(block, size);
}

char *library_text(const char *text)
{
    return strdup(text);
}

char *library_prefix(const char *text, size_t length)
{
    char *block = library_zeroed(0, length + 1);
    return block ? strncpy(block, text, length) : NULL;
}

void library_drop(int unused, void *block)
{
    (void)unused;
    free(block);
}
