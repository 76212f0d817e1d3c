/* _FORTIFY_SOURCE knows a block's size after a move too. Each overflow is on purpose, and must be caught. */
/* { dg-do run } */
/* { dg-additional-options "-w" } */
#undef _FORTIFY_SOURCE
#define _FORTIFY_SOURCE 3
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

/* Older compilers and libraries know only constant sizes. */
#define SIZE(size) (__USE_FORTIFY_LEVEL >= 3 ? (size) : 16)

char *kept;
volatile int sink;
static sigjmp_buf caught;

#define COPY(name, allocation, overflow)                                        \
    __attribute__((noipa)) int name(const char *text, size_t length, int keep, size_t size) \
    {                                                                           \
        char *p = allocation;                                                   \
        if (!p)                                                                 \
            abort();                                                            \
        memset(p, 0, 8);                                                        \
        p[length & 3] = 'x';                                                    \
        if (__builtin_expect(keep > 0, 0)) {                                    \
            kept = p;                                                           \
            for (int i = 0; i < keep; i++)                                      \
                sink = i;                                                       \
            overflow;                                                           \
            return 0;                                                           \
        }                                                                       \
        int result = strlen(p);                                                 \
        free(p);                                                                \
        return result;                                                          \
    }

COPY(of_any_size, malloc(SIZE(size)), memcpy(p, text, length)) /* { dg-rewritten {only where it escapes} } */
COPY(of_fixed_size, calloc(2, 8), memset(p, 1, length)) /* { dg-rewritten {only where it escapes} } */
COPY(from_the_middle, malloc(24), memcpy(p + 8, text, length)) /* { dg-rewritten {only where it escapes} } */

static void on_abort(int number)
{
    siglongjmp(caught, number);
}

static int is_caught(int (*copy)(const char *, size_t, int, size_t))
{
    static char text[100];
    if (sigsetjmp(caught, 1))
        return kept != NULL;
    kept = NULL;
    copy(text, 20, 1, 16);
    return 0;
}

int main(void)
{
    signal(SIGABRT, on_abort);
    return !(is_caught(of_any_size) && is_caught(of_fixed_size) && is_caught(from_the_middle));
}
