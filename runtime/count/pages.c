/* SPDX-License-Identifier: 0BSD */
#define _GNU_SOURCE 1
#include "pages.h"

#include <errno.h>
#include <stdalign.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ARENA_BYTES = 256 * 1024 - 64 };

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

void *unheap_map(size_t size)
{
    int saved = errno;
    void *pages = (void *)syscall(SYS_mmap, NULL, size, (long)(PROT_READ | PROT_WRITE),
                                  (long)(MAP_PRIVATE | MAP_ANONYMOUS), -1L, 0L);
    if (AnnotateHappensAfter)
        AnnotateHappensAfter(__FILE__, __LINE__, &unmapping);
    errno = saved;
    if (pages != MAP_FAILED)
        return pages;
    unheap_incomplete = true;
    return NULL;
}

void unheap_unmap(void *pages, size_t size)
{
    if (AnnotateHappensBefore)
        AnnotateHappensBefore(__FILE__, __LINE__, &unmapping);
    syscall(SYS_munmap, pages, size);
}

void unheap_wipe(void *pages, size_t size)
{
    int saved = errno;
    if (syscall(SYS_madvise, pages, size, (long)MADV_DONTNEED) != 0) /* Refused after mlockall. */
        memset(pages, 0, size);
    errno = saved;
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
