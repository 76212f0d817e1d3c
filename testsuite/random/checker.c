/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The heart of the shared library that every random program links: an allocator that checks its callers,
   changes errno as any allocator may, and fails on demand. */
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEAD_STACK_BYTES = 48 * 1024, DEAD = 0xa5, MAIN_STACK_BYTES = 64 << 20 };
enum { LIVE = 0x11fe11fe, GUARD_BYTES = 16, GUARD = 0xfd, FRESH = 0xcd, FREED = 0xdd };
/* Forks are slow, so a run has only so many of each sort. */
enum { MAX_FORKS = 4, MAX_STARVED_FORKS = 24 };

static _Atomic unsigned long allocations, callocs, aligned_allocs;
static _Atomic long live_blocks;
static uintptr_t main_stack_bottom = UINTPTR_MAX;
static bool is_child, is_starved;
static unsigned requests_until_starved;

/* Sits just below each block. */
struct header {
    void *base;
    uint32_t size;
    uint32_t state;
};

void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libc_free(void *block) __asm__("__libc_free");

static _Noreturn void fail(const char *fault)
{
    (void)fprintf(stderr, "checker: %s\n", fault);
    _Exit(EXIT_FAILURE);
}

static struct header *checked_header(void *block)
{
    if ((uintptr_t)block > main_stack_bottom)
        fail("a stack address reached free or realloc");
    struct header *header = (struct header *)block - 1;
    if (header->state != LIVE)
        fail("free or realloc of something that is not a live block");
    for (size_t i = 0; i < GUARD_BYTES; i++)
        if (((unsigned char *)block)[header->size + i] != GUARD)
            fail("a write past the end of a block");
    return header;
}

static bool is_refused(size_t size)
{
    if (size > UINT32_MAX || (is_starved && !requests_until_starved))
        return true;
    requests_until_starved -= is_starved;
    return false;
}

static void *allocate(size_t alignment, size_t size)
{
    if (is_child && !is_starved)
        fail("an allocation in the child of a fork");
    if (is_refused(size)) {
        errno = ENOMEM;
        return NULL;
    }
    size_t offset = alignment > sizeof(struct header) ? alignment : sizeof(struct header);
    unsigned char *base = libc_memalign(offset, offset + size + GUARD_BYTES);
    if (!base)
        fail("out of memory");
    unsigned char *block = base + offset;
    ((struct header *)block)[-1] = (struct header){base, (uint32_t)size, LIVE};
    memset(block, FRESH, size);
    memset(block + size, GUARD, GUARD_BYTES);
    allocations++;
    live_blocks++;
    errno = EXDEV;
    return block;
}

void *aligned_alloc(size_t alignment, size_t size)
{
    aligned_allocs++;
    return allocate(alignment, size);
}

void *malloc(size_t size)
{
    return allocate(1, size);
}

void *calloc(size_t count, size_t size)
{
    size_t bytes;
    void *block = malloc(__builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes);
    callocs++;
    return block ? memset(block, 0, bytes) : NULL;
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    *block = allocate(alignment, size);
    return *block ? 0 : ENOMEM;
}

void free(void *block)
{
    if (!block)
        return;
    struct header *header = checked_header(block);
    header->state = 0;
    memset(block, FREED, header->size);
    live_blocks--;
    libc_free(header->base);
}

/* Always moves, so that a stale pointer shows. */
void *realloc(void *block, size_t size)
{
    void *moved = malloc(size);
    if (moved && block) {
        size_t old_size = checked_header(block)->size;
        memcpy(moved, block, old_size < size ? old_size : size);
        free(block);
    }
    return moved;
}

static void note_fork(void)
{
    is_child = true;
}

unsigned long checker_start(void)
{
    pthread_atfork(NULL, NULL, note_fork);
    main_stack_bottom = (uintptr_t)__builtin_frame_address(0) - MAIN_STACK_BYTES;
    allocations = callocs = aligned_allocs = 0;
    live_blocks = 0;
    return 1;
}

void checker_finish(unsigned long checksum)
{
    printf("checksum %lx leaked %ld allocations %lu calloc %lu aligned_alloc %lu\n", checksum, live_blocks,
           allocations, callocs, aligned_allocs);
}

/* Ruins any slot whose frame has returned. */
void checker_scribble(void)
{
    unsigned char dead[DEAD_STACK_BYTES];
    memset(dead, DEAD, sizeof dead);
}

int checker_may_fork(void)
{
    static unsigned forks;
    return forks++ < MAX_FORKS;
}

static void exit_at_once(int status, void *unused)
{
    (void)unused;
    _Exit(status);
}

static _Noreturn void starve(unsigned long (*attempt)(unsigned long), unsigned long hash,
                             unsigned long expected)
{
    /* Other exit handlers, such as a profiler's, want memory. */
    on_exit(exit_at_once, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    long blocks = live_blocks;
    is_starved = true;
    requests_until_starved = (hash >> 50) % 2 ? 0 : 1 + (hash >> 60) % 2;
    unsigned long result = attempt(hash);
    if (result && result != expected)
        fail("a wrong result when memory runs out");
    if (live_blocks != blocks)
        fail("blocks leak when memory runs out");
    _Exit(EXIT_SUCCESS);
}

/* Calls ATTEMPT, then calls it in a child in which memory runs out at the first, second or third request. */
unsigned long checker_starve(unsigned long (*attempt)(unsigned long), unsigned long hash)
{
    static unsigned forks;
    unsigned long expected = attempt(hash);
    if (forks++ >= MAX_STARVED_FORKS)
        return expected;
    pid_t child = fork();
    if (!child)
        starve(attempt, hash, expected);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        fail("no child process");
    if (WIFEXITED(status) && WEXITSTATUS(status))
        fail("a NULL branch sees a later state than its allocation's");
    if (WIFSIGNALED(status) && !(WTERMSIG(status) == SIGABRT && getenv("CHECKER_MAY_ABORT")))
        fail("a crash in place of the NULL branch");
    return expected;
}
