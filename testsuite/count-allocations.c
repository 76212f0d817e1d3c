/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Preloaded into a program, says at exit how it used glibc's allocator. It shares nothing with libunheap,
   so that it can judge the plugin and the runtime alike. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t size) __asm__("__libc_realloc");
void *libc_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");
void *libc_valloc(size_t size) __asm__("__libc_valloc");
void *libc_pvalloc(size_t size) __asm__("__libc_pvalloc");
void libc_free(void *block) __asm__("__libc_free");

static _Atomic long allocations, live;

static void *counted(void *block)
{
    allocations++;
    live += block != NULL;
    return block;
}

void *malloc(size_t size)
{
    return counted(libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return counted(libc_calloc(count, size));
}

void *realloc(void *block, size_t size)
{
    void *moved = counted(libc_realloc(block, size));
    live -= block && (moved || !size);
    return moved;
}

void *memalign(size_t alignment, size_t size)
{
    return counted(libc_memalign(alignment, size));
}

void *valloc(size_t size)
{
    return counted(libc_valloc(size));
}

void *pvalloc(size_t size)
{
    return counted(libc_pvalloc(size));
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

int posix_memalign(void **result, size_t alignment, size_t size)
{
    if (alignment < sizeof(void *) || (alignment & (alignment - 1)))
        return EINVAL;
    void *block = memalign(alignment, size);
    if (!block)
        return ENOMEM;
    *result = block;
    return 0;
}

void free(void *block)
{
    live -= block != NULL;
    libc_free(block);
}

__attribute__((destructor)) static void report(void)
{
    fprintf(stderr, "heap: %ld allocations, %ld live\n", (long)allocations, (long)live);
}
