/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Takes the place of checker.c where a run is measured or sanitized. It leaves allocation to the C library,
   and does no work of its own that would dilute a measure.

   With CHECKER_DEPTH set, it finds the main thread's deepest stack without any change to the program: the
   stack starts out inaccessible, and each fault opens one more page and counts the frames. */
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unwind.h>

enum { PAGE = 4096, WATCHED_BYTES = 64 << 20, SIGNAL_FRAME_BYTES = 6000, MAX_FUNCTIONS = 256 };

/* The stack at one moment. */
struct sample {
    size_t bytes;
    bool is_whole;
    size_t function_count;
    struct {
        uintptr_t address;
        size_t frames;
    } functions[MAX_FUNCTIONS];
};

static char *top, *opened, *bottom;
static struct sample deepest;

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *data)
{
    struct sample *sample = data;
    uintptr_t frame = _Unwind_GetCFA(context), function = _Unwind_GetRegionStart(context);
    if (frame < (uintptr_t)bottom)
        return _URC_NO_REASON; /* The fault's handler. */
    size_t i = 0;
    while (i < sample->function_count && sample->functions[i].address != function)
        i++;
    if (i == MAX_FUNCTIONS)
        return _URC_END_OF_STACK;
    sample->function_count += i == sample->function_count;
    sample->functions[i].address = function;
    sample->functions[i].frames++;
    sample->is_whole = frame > (uintptr_t)top;
    return sample->is_whole ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static void open_page(int number, siginfo_t *fault, void *context)
{
    char *address = fault->si_addr;
    if (address < bottom || address >= opened) {
        (void)signal(number, SIG_DFL);
        (void)pthread_kill(pthread_self(), number);
        return;
    }
    char *page = address - (uintptr_t)address % PAGE;
    mprotect(page, opened - page, PROT_READ | PROT_WRITE);
    opened = page;
    struct sample sample = {.bytes = (uintptr_t)top - ((ucontext_t *)context)->uc_mcontext.gregs[REG_RSP]};
    _Unwind_Backtrace(count_frame, &sample);
    if (sample.is_whole)
        deepest = sample;
}

static void watch_stack(char *frame)
{
    static char handler_stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = open_page, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              NULL);
    top = frame;
    opened = top - (uintptr_t)top % PAGE - PAGE;
    bottom = opened - WATCHED_BYTES;
    if (mmap(bottom, WATCHED_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED)
        abort();
}

/* The kernel cannot write a signal's frame to a page that is still closed. */
static __attribute__((noinline)) void open_signal_frame(void)
{
    volatile char frame[SIGNAL_FRAME_BYTES];
    frame[0] = 0;
    (void)frame[0];
}

int raise(int number)
{
    open_signal_frame();
    return pthread_kill(pthread_self(), number);
}

void checker_lap(void);

unsigned long checker_start(void)
{
    /* The allocator sets itself up on its first call. */
    free(malloc(1));
    if (getenv("CHECKER_DEPTH"))
        watch_stack(__builtin_dwarf_cfa());
    checker_lap();
    return 1;
}

/* Prints the bytes that the stack never exceeded, then the deepest sample, with addresses as in the file. */
static void print_depth(void)
{
    mprotect(bottom, WATCHED_BYTES, PROT_READ | PROT_WRITE);
    printf("reached %td sampled %zu\n", top - opened, deepest.bytes);
    for (size_t i = 0; i < deepest.function_count; i++)
        printf("function %jx frames %zu\n",
               (uintmax_t)(deepest.functions[i].address - _r_debug.r_map->l_addr),
               deepest.functions[i].frames);
}

void checker_finish(unsigned long checksum)
{
    checker_lap();
    if (top)
        print_depth();
    printf("checksum %lx\n", checksum);
}

void checker_scribble(void) {}

int checker_may_fork(void)
{
    return 0;
}

unsigned long checker_starve(unsigned long (*attempt)(unsigned long), unsigned long hash)
{
    return attempt(hash);
}
