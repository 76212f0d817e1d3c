/* SPDX-License-Identifier: 0BSD */
#define _GNU_SOURCE 1
#include "pages.h"

#include <errno.h>
#include <stdalign.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ARENA_BYTES = 256 * 1024 - 64, LARGEST_ERROR = 4095 };

struct arena {
    atomic_size_t used;
    alignas(max_align_t) char bytes[ARENA_BYTES];
};

atomic_bool unheap_incomplete;
static struct arena *_Atomic current_arena;

/* ThreadSanitizer sees this library's calls of memcpy, but not the atomics that order them. */
__attribute__((weak)) void AnnotateIgnoreWritesBegin(const char *file, int line);
__attribute__((weak)) void AnnotateIgnoreWritesEnd(const char *file, int line);

/* Nor does it see that the kernel hands out again the pages that another thread has unmapped. */
__attribute__((weak)) void AnnotateHappensBefore(const char *file, int line, void *event);
__attribute__((weak)) void AnnotateHappensAfter(const char *file, int line, void *event);
static char unmapping;

static void annotate(void (*annotation)(const char *, int))
{
    if (annotation)
        annotation(__FILE__, __LINE__);
}

/* A program may have an mmap of its own that is not ready, or use the name syscall for something else. */
static long call_kernel(long number, void *pages, size_t size, long third, long fourth)
{
#ifdef __x86_64__
    register long flags __asm__("r10") = fourth;
    register long file __asm__("r8") = -1;
    register long offset __asm__("r9") = 0;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(pages), "S"(size), "d"(third), "r"(flags), "r"(file), "r"(offset)
                     : "rcx", "r11", "memory");
    return number;
#else
    int saved = errno;
    long result = syscall(number, pages, size, third, fourth, -1L, 0L);
    errno = saved;
    return result;
#endif
}

void *unheap_map(size_t size)
{
    long pages = call_kernel(SYS_mmap, NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
    if (AnnotateHappensAfter)
        AnnotateHappensAfter(__FILE__, __LINE__, &unmapping);
    if ((unsigned long)pages < (unsigned long)-LARGEST_ERROR)
        return (void *)pages; // NOLINT(performance-no-int-to-ptr)
    unheap_incomplete = true;
    return NULL;
}

void unheap_unmap(void *pages, size_t size)
{
    if (AnnotateHappensBefore)
        AnnotateHappensBefore(__FILE__, __LINE__, &unmapping);
    call_kernel(SYS_munmap, pages, size, 0, 0);
}

void unheap_wipe(void *pages, size_t size)
{
    if (call_kernel(SYS_madvise, pages, size, MADV_DONTNEED, 0) != 0) /* Refused after mlockall. */
        memset(pages, 0, size);
}

void *unheap_keep(size_t size)
{
    if (size > ARENA_BYTES / 4)
        return unheap_map(size);
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    for (;;) {
        struct arena *arena = current_arena;
        size_t offset = arena ? atomic_fetch_add(&arena->used, size) : ARENA_BYTES;
        if (arena && offset + size <= ARENA_BYTES)
            return arena->bytes + offset;
        struct arena *fresh = unheap_map(sizeof *fresh);
        if (!fresh)
            return NULL;
        if (!atomic_compare_exchange_strong(&current_arena, &arena, fresh))
            unheap_unmap(fresh, sizeof *fresh);
    }
}

const char *unheap_keep_text(const char *text)
{
    if (!text)
        return "";
    size_t size = strlen(text) + 1;
    char *copy = unheap_keep(size);
    if (!copy)
        return "";
    annotate(AnnotateIgnoreWritesBegin);
    memcpy(copy, text, size);
    annotate(AnnotateIgnoreWritesEnd);
    return copy;
}
