/* Each function reaches uncounted code in its own way. */
#define _GNU_SOURCE
#include <malloc.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noipa)) static

void churn(int times);
void churn_around(void (*callback)(void));
void churn_in_own_thread(void);

static void *volatile kept;
static void (*volatile hook)(int) = churn;
static jmp_buf back;

APART void reads_lines(void)
{
    FILE *file = fopen("calls.c", "r");
    for (int i = 0; i < 5; i++) {
        char *line = NULL;
        size_t size = 0;
        if (getline(&line, &size, file) < 0)
            abort();
        free(line);
    }
    fclose(file);
}

APART void aligns(void)
{
    free(kept = memalign(64, 1));
    free(kept = valloc(1));
    free(kept = strdup(kept ? "a site" : "of its own"));
}

APART void by_pointer(void) { hook(2); }
APART void ends_in_tail_call(void) { churn(3); }
APART void is_called_back(void) { churn_around(ends_in_tail_call); }
APART void jumps(void) { longjmp(back, 1); }

APART void comes_back(void)
{
    if (!setjmp(back))
        churn_around(jumps);
}

APART void around_a_jump(void) { churn_around(comes_back); }
APART void handles_signal(int number) { churn(number == SIGUSR1 ? 4 : 0); }
APART void raises(void) { raise(SIGUSR1); }
APART void around_a_signal(void) { churn_around(raises); }

APART void *in_thread(void *unused)
{
    churn(6);
    return unused;
}

int main(void)
{
    reads_lines();
    aligns();
    by_pointer();
    is_called_back();
    around_a_jump();
    signal(SIGUSR1, handles_signal);
    around_a_signal();
    pthread_t thread;
    pthread_create(&thread, NULL, in_thread, NULL);
    pthread_join(thread, NULL);
    churn_in_own_thread();
}
