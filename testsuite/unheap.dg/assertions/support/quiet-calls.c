/* Calls of the C library that never allocate, at the limits of what is accepted. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <float.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/uio.h>
#include <threads.h>
#include <time.h>
#include <unheap.h>
#include <unistd.h>

static char text[1 << 18];

static __attribute__((noinline)) int print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return length;
}

UNHEAP_NO_HEAP int formats(int wide, double large)
{
    int length = snprintf(text, sizeof text, "%s %c %zu %p %% %#llx", "a", 'b', sizeof text, (void *)text, 1ULL);
    length += snprintf(text, sizeof text, "%*d %.*d %.*s %100000f", wide, 1, wide, 2, wide, "c", large);
    length += sprintf(text, "%'.400f %.400Le %.400g %.*a", large, LDBL_MAX, large, wide, large);
    length += sprintf(text, "%1$d%1$d%1$d%1$d%1$d%1$d%1$d%1$d%1$d%1$d%1$d%1$d%1$d%2$*1$s", wide, "d");
    length += snprintf(text, sizeof text, wide > 1 ? "%d" : "%x", wide);
    return length + print("%d", wide) + print("%s", "e");
}

UNHEAP_NO_HEAP int locks(void)
{
    pthread_mutexattr_t attributes;
    pthread_mutex_t mutex;
    pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    mtx_t plain;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setprotocol(&attributes, PROTOCOL);
    pthread_mutex_init(&mutex, &attributes);
    pthread_mutex_lock(&mutex);
    pthread_cond_timedwait(&condition, &mutex, &(struct timespec){0, 0});
    mtx_init(&plain, mtx_plain);
    return pthread_mutex_unlock(&mutex) + mtx_lock(&plain) + mtx_unlock(&plain);
}

UNHEAP_NO_HEAP int system_calls(void)
{
    struct iovec line = {"line\n", 5};
    struct statvfs disk;
    sigset_t none;
    sigemptyset(&none);
    int failures = writev(1, &line, 1) != 5;
    failures += pthread_sigmask(SIG_BLOCK, &none, NULL) + ppoll(NULL, 0, &(struct timespec){0, 0}, &none);
    failures += kill(getpid(), 0) + statvfs(".", &disk) + (sysconf(_SC_NPROCESSORS_ONLN) < 1);
    failures += !inet_ntop(AF_INET6, &in6addr_loopback, text, sizeof text) + (strcoll(text, "::1") != 0);
    return failures + !asctime_r(&(struct tm){.tm_mday = 1}, text);
}

UNHEAP_NO_HEAP int inline_code(int count)
{
    static int word;
    int expected = 0;
    int failures = !__atomic_compare_exchange_n(&word, &expected, 1, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    for (int i = 1; i <= count; i++) {
        char line[i];
        failures += snprintf(line, i, "%d", count) < 0;
    }
    return failures + !__builtin_frame_address(0) + !__builtin_return_address(0);
}

static void *run(void *failed)
{
    volatile int wide = 100000;
    volatile double large = DBL_MAX;
    *(int *)failed = formats(wide, large) < wide || locks() || system_calls() || inline_code(wide % 7);
    return NULL;
}

static void *idle(void *unused)
{
    return unused;
}

/* glibc takes less from a small stack before it turns to the heap. */
int main(int argc, char **argv)
{
    int failed = 0;
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 2 * PTHREAD_STACK_MIN);
    return pthread_create(&thread, &small, argc > 1 ? idle : run, &failed) || pthread_join(thread, NULL) || failed;
}
