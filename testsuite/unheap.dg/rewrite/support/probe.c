/* Stands between a test and glibc's allocator: counts, fails on demand, and spoils what is freed.
   It is a shared library, since unheap stands down in a program that defines malloc. */
#include "probe.h"

#include <errno.h>
#include <malloc.h>
#include <stdbool.h>
#include <unistd.h>

void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void libc_free(void *block) __asm__("__libc_free");

enum { MALLOC_ALIGNMENT = 16, SPOILED = 0xa5, DEAD_STACK = 48 * 1024 };

void *volatile published;
static _Atomic long allocations, live, peak;
static long granted = -1, live_at_begin;
static bool failed;

void *aligned_alloc(size_t alignment, size_t size)
{
    allocations++;
    if (granted == 0) {
        errno = ENOMEM;
        return NULL;
    }
    if (granted > 0)
        granted--;
    void *block = libc_memalign(alignment, size);
    if (block && ++live > peak)
        peak = live;
    return block ? memset(block, SPOILED, size) : NULL;
}

void *malloc(size_t size)
{
    return aligned_alloc(MALLOC_ALIGNMENT, size);
}

void *calloc(size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        total = SIZE_MAX;
    void *block = malloc(total);
    return block ? memset(block, 0, total) : NULL;
}

void free(void *block)
{
    if (!block)
        return;
    live--;
    memset(block, SPOILED, malloc_usable_size(block));
    libc_free(block);
}

/* Always moves the block, so that a stale pointer shows. */
void *realloc(void *block, size_t size)
{
    if (block && !size) {
        free(block);
        return NULL;
    }
    void *moved = malloc(size);
    if (moved && block) {
        size_t old_size = malloc_usable_size(block);
        memcpy(moved, block, old_size < size ? old_size : size);
        free(block);
    }
    return moved;
}

void probe_begin(void)
{
    allocations = 0;
    peak = live_at_begin = live;
}

void probe_end(int line, int holds, long least, long most)
{
    free(published);
    published = NULL;
    if (holds && allocations >= least && allocations <= most && live == live_at_begin)
        return;
    failed = true;
    fprintf(stderr, "line %d: %s result, %ld allocations for %ld to %ld expected, %ld leaked\n", line,
            holds ? "right" : "WRONG", (long)allocations, least, most, live - live_at_begin);
}

long heap_live(void)
{
    return live;
}

long heap_peak(void)
{
    return peak;
}

void heap_forget_live(void)
{
    live = 0;
}

void heap_fail_after(long requests)
{
    granted = requests;
}

long opaque(long value)
{
    return value;
}

void scribble(void)
{
    char dead[DEAD_STACK];
    explicit_bzero(memset(dead, SPOILED, sizeof dead), 1);
}

__attribute__((destructor)) static void judge_run(void)
{
    if (live)
        fprintf(stderr, "%ld blocks are live at exit\n", (long)live);
    if (failed || live)
        _exit(1);
}
