/* A loop replaces its block on each turn, and only the last one is allocated, if it escapes. */
#include "support/probe.h"

static volatile int progress;

static inline __attribute__((always_inline)) long *box(long value)
{
    long *boxed = malloc(sizeof *boxed);
    if (!boxed)
        exit(2);
    *boxed = value;
    return boxed;
}

#define SUM(each_turn)                   \
    long *sum = box(0);                  \
    for (int i = 1; i <= turns; i++) {   \
        long *next = box(*sum + i);      \
        free(sum);                       \
        sum = next;                      \
        each_turn;                       \
    }

CASE long total(int turns, int shows)
{
    SUM()
    long result = *sum;
    if (shows)
        published = sum;
    else
        free(sum);
    return result;
}

/* A late failure would find `progress` changed. */
CASE void with_effect(int turns, int shows)
{
    SUM(progress = i)
    if (shows)
        published = sum;
    else
        free(sum);
}

CASE void written_afterwards(int turns, int shows)
{
    SUM()
    if (shows) {
        published = sum;
        *(volatile long *)published += 1;
        *sum += 1;
    } else {
        free(sum);
    }
}

int main(void)
{
    EXPECT(total(100, 0) == 5050, 0);
    EXPECT(total(100, 1) == 5050 && *(long *)published == 5050, 1);
    EXPECT((with_effect(10, 1), *(long *)published == 55), 11);
    EXPECT_BETWEEN((written_afterwards(10, 1), *(long *)published == 57), 1, 11);
}
