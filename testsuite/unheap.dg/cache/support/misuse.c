/* Makes the mistake that its first argument names, with blocks of the size that its second gives. */
#include "observe.h"

#include <pthread.h>

static void *free_in_thread(void *block)
{
    CHECK(cache_runs());
    give(block);
    return NULL;
}

int main(int argc, char **argv)
{
    const char *mistake = argv[1];
    size_t size = atoi(argv[2]);
    churn(take, give, 16, BLOCKS);
    char *spare[8];
    for (int i = 0; i < 8; i++)
        spare[i] = plain_take(size);
    char *first = take(size), *second = take(size), *last = take(size);
    give(first);
    give(second);
    /* The list keeps room for one more. */
    give(last);
    CHECK(take(size) == last);

    if (!strcmp(mistake, "none")) {
        CHECK(*(char **)second != first && take(size) == second && take(size) == first);
        return 0;
    } else if (!strcmp(mistake, "twice")) {
        give(second);
        return 0;
    } else if (!strcmp(mistake, "twice-apart")) {
        give(first);
        return 0;
    } else if (!strcmp(mistake, "glibc-then-cache")) {
        plain_give(last);
        give(last);
        return 0;
    } else if (!strcmp(mistake, "misaligned-free")) {
        memcpy(last, last - 8, 8);
        give(last + 8);
        return 0;
    } else if (!strcmp(mistake, "cache-then-glibc")) {
        plain_give(second);
    } else if (!strcmp(mistake, "cache-then-full-glibc")) {
        for (int i = 0; i < 8; i++)
            plain_give(spare[i]);
        plain_give(second);
    } else if (!strcmp(mistake, "joined-by-glibc")) {
        give(last);
        plain_give(last);
    } else if (!strcmp(mistake, "two-threads")) {
        /* glibc joins it to free blocks on both sides, and so writes nothing to it. */
        CHECK(take(size) == second && take(size) == first);
        give(second);
        plain_give(first);
        plain_give(last);
        pthread_t thread;
        pthread_create(&thread, NULL, free_in_thread, second);
        pthread_join(thread, NULL);
    } else if (!strcmp(mistake, "misaligned-link")) {
        *(volatile char *)second ^= 8;
    } else if (!strcmp(mistake, "write-after-free")) {
        memset(hidden(second), 0, 16);
    }
    take(size);
    return 0;
}
