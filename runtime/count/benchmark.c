/* SPDX-License-Identifier: 0BSD */
/* Times a malloc and its free with and without counting. Prints the fastest of many short rounds,
   which is what a busy machine disturbs least. */
#define _GNU_SOURCE 1
#include "counting.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 300, PAIRS = 100000, MOST_LIVE = 1000, SITES = 8 };

/* glibc's own, because the name free leads through libunheap. */
void *libc_malloc(size_t size) __asm__("__libc_malloc");
void libc_free(void *block) __asm__("__libc_free");

static struct unheap_site sites[SITES];
static pthread_barrier_t in_step;

struct trial {
    int live;
    double plain, counted; /* Nanoseconds a pair. */
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

__attribute__((always_inline)) static inline double fastest(double so_far, int live, int counted)
{
    void *blocks[MOST_LIVE];
    pthread_barrier_wait(&in_step);
    double start = now();
    for (int done = 0; done < PAIRS; done += live) {
        for (int i = 0; i < live; i++) {
            size_t size = 24 + 16 * (size_t)(i % 4);
            blocks[i] = counted ? unheap_v1_malloc(size, &sites[i % SITES]) : libc_malloc(size);
        }
        for (int i = 0; i < live; i++)
            counted ? unheap_v1_free(blocks[i]) : libc_free(blocks[i]);
    }
    double time = (now() - start) / PAIRS;
    return so_far > 0 && so_far < time ? so_far : time;
}

static void *run(void *argument)
{
    struct trial *trial = argument;
    for (int round = 0; round < ROUNDS; round++) {
        trial->plain = fastest(trial->plain, trial->live, 0);
        trial->counted = fastest(trial->counted, trial->live, 1);
    }
    return NULL;
}

static void measure(unsigned threads, int live)
{
    struct trial first = {.live = live}, second = first;
    pthread_t thread = 0;
    pthread_barrier_init(&in_step, NULL, threads);
    if (threads > 1 && pthread_create(&thread, NULL, run, &second) != 0)
        abort();
    run(&first);
    if (threads > 1)
        pthread_join(thread, NULL);
    pthread_barrier_destroy(&in_step);
    printf("  threads %u, live blocks %4d: plain %5.1f ns, counted %5.1f ns, added %5.1f ns\n", threads, live,
           first.plain, first.counted, first.counted - first.plain);
}

int main(void)
{
    for (int i = 0; i < SITES; i++)
        sites[i].id = (uint64_t)i;
    unheap_v1_start();
    for (unsigned threads = 1; threads <= 2; threads++) {
        measure(threads, 1);
        measure(threads, MOST_LIVE);
    }
    return 0;
}
